from scenarist.presentation.clustering.charts import *  # noqa: F403  # TRANSITION
