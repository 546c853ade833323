"""The settings of a study of the analyst's own table."""

from typing import Annotated, Literal

from pydantic import Field

from scenarist.analysis.clustering.settings import Choice, ClusteringSettings, ComparedSettings
from scenarist.analysis.settings import Settings

Use = Literal["number", "category", "ordered", "ignore"]


class ColumnSettings(Settings):
    """Each mapping is keyed by column name. Whatever is not stated is recognised."""

    id: str | None = None
    use: dict[str, Use] = Field(default_factory=dict)
    weights: dict[str, Annotated[float, Field(ge=0, le=1000)]] = Field(default_factory=dict)
    # Whether a value other than the column's usual one marks an event, such as an incident.
    events: dict[str, bool] = Field(default_factory=dict)
    # An ordered category's values, lowest first.
    order: dict[str, tuple[str, ...]] = Field(default_factory=dict)


class TableSettings(ComparedSettings):
    columns: ColumnSettings = ColumnSettings()
    clustering: ClusteringSettings = ClusteringSettings()
    choice: Choice = Choice()
    spot_codes: bool = True  # tell years, codes and row numbers from measures
    spot_copies: bool = True  # where most rows are given twice or more, cluster each once
