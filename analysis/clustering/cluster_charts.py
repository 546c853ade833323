from scenarist.presentation.clustering.cluster_charts import *  # noqa: F403  # TRANSITION
