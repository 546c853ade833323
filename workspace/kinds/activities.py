"""Daily activity patterns: fuzzy clusters of diaries."""

from scenarist.analysis.activities.study import ActivityStudy
from scenarist.examples.activities import write_example
from scenarist.exports.activities import tables
from scenarist.exports.activities.report import report_files
from scenarist.presentation.activities import charts
from scenarist.presentation.activities.day_charts import cluster_day_chart, survey_day_chart
from scenarist.presentation.activities.findings import summary
from scenarist.presentation.charts import Chart
from scenarist.workspace.kinds.kind import Example, Kind, Output


def _charts(study: ActivityStudy) -> dict[str, Chart | None]:
    sweep, k, logit = study.sweep, study.patterns.partition.k, study.model.logit
    return {
        "day": survey_day_chart(study.diaries),
        **{f"day_{c.number}": cluster_day_chart(study, c) for c in study.patterns.clusters},
        "silhouette": charts.silhouette_by_k(sweep, k),
        "dunn": charts.dunn_by_k(sweep, k),
        "shadow": charts.shadow_plot(sweep, k),
        "clusters": charts.cluster_plot(sweep, k),
        "model": charts.confusion_chart(logit.accuracy) if logit else None,
        "importance": charts.importance_chart(study.importance),
    }


KIND = Kind(
    "activities",
    ActivityStudy,
    title="Activity patterns",
    purpose="Group a survey's diaries into daily patterns, and give new persons a pattern.",
    files_wanted=(
        "Diaries as episodes, as trips or with a column per time slice; and, if you have them, "
        "tables of persons (with survey weights) and of households."
    ),
    outputs=(
        Output("report", "Report", report_files, slow=True),
        Output("memberships", "Memberships", tables.membership_files),
        Output("clusters", "Clusters", tables.cluster_files),
        Output("distributions", "Distributions", tables.distribution_files),
        Output("penalties", "Gap penalties", tables.penalty_files),
        Output("model", "Membership model", tables.model_files),
        Output("prediction", "New persons", tables.prediction_files),
    ),
    summary=summary,
    charts=_charts,
    example=Example("A simulated household survey", write_example),
)
