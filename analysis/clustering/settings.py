"""What to compare, and which of the partitions to keep."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from scenarist.analysis.errors import SettingError
from scenarist.analysis.settings import Settings, StudySettings

MOST_CLUSTERS = 20

# Every method, in the order shown. `methods.METHODS` has the same keys.
METHOD_KEYS = (
    "kprototypes", "kmeans", "pcamix", "kmedoids", "two-step", "ward", "average-kmeans", "complete",
    "average", "centroid", "single", "kmodes",
)  # fmt: skip

Scale = Literal["minmax", "zscore", "none"]


def known_method(method: str, offered: Collection[str] = METHOD_KEYS) -> str:
    if (key := method.strip().lower()) not in offered:
        raise SettingError("clustering.unknown_method", given=method, offered=list(offered))
    return key


def _allowed_k(k: int) -> int:
    if not 2 <= k <= MOST_CLUSTERS:
        raise SettingError("clustering.k_range", k=k, most=MOST_CLUSTERS)
    return k


class ClusteringSettings(Settings):
    scale: Scale = "minmax"
    methods: tuple[str, ...] = ()  # empty: all that suit the columns
    k_min: int = 2
    k_max: int = MOST_CLUSTERS
    # The cost of one mismatched category. None: worked out from the table.
    gamma: float | None = Field(None, ge=0, le=1e12)
    # How many PCAmix components K-means is given. None: from the cumulative variance.
    components: int | None = Field(None, ge=1)
    # Recommend, and choose days, as the release that saved studies in format 1 did.
    format_1: bool = False

    @field_validator("methods")
    @classmethod
    def _known_methods(cls, methods: tuple[str, ...]) -> tuple[str, ...]:
        asked = {known_method(method) for method in methods}
        return tuple(method for method in METHOD_KEYS if method in asked)

    @model_validator(mode="after")
    def _range_of_k(self) -> Self:
        if _allowed_k(self.k_min) > _allowed_k(self.k_max):
            raise SettingError("clustering.k_order", fewest=self.k_min, most=self.k_max)
        return self


class Choice(Settings):
    """None takes the recommendation."""

    method: str | None = None
    k: int | None = None

    @model_validator(mode="before")
    @classmethod
    def _both_in_one(cls, value: Any) -> Any:
        """A control sends "ward 5", so that changing either keeps the other."""
        if isinstance(value, str):
            return dict(zip(("method", "k"), value.split(maxsplit=1), strict=False))
        return value

    @field_validator("method")
    @classmethod
    def _method(cls, method: str | None) -> str | None:
        return None if method is None else known_method(method)

    @field_validator("k")
    @classmethod
    def _k(cls, k: int | None) -> int | None:
        return None if k is None else _allowed_k(k)


class ComparedSettings(StudySettings):
    if TYPE_CHECKING:  # each study declares these itself, at their place in its settings.toml
        clustering: ClusteringSettings = ClusteringSettings()
        choice: Choice = Choice()


def method_flags(method: str | None, k: int | None) -> dict[str, Any]:
    """Settings paths for --method and -k: they narrow the comparison as well as choose from it."""
    flags: dict[str, Any] = {}
    if method is not None:
        flags |= {"clustering.methods": (Choice.parse({"method": method}).method,)}
        flags |= {"choice.method": method}
    if k is not None:
        Choice.parse({"k": k})
        flags |= {"clustering.k_min": k, "clustering.k_max": k, "choice.k": k}
    return flags
