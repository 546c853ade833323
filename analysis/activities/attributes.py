"""Persons' and households' attributes as a few ordered levels, alike for any table of persons."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from scenarist.analysis.activities.spelling import spelling_key, usual_spellings

NOT_STATED = "Not stated"
ADULT_AGE = 16
MOST_LEVELS = 30

# What is known of a person before the diary day, and so may explain it. Other columns can be
# shown, and join the model only when asked for: they often describe the diary itself.
LABELS = {
    "age": "Age",
    "gender": "Gender",
    "employment": "Employment",
    "income": "Household income",
    "person_type": "Person type",
    "student": "Student",
    "driver": "Driver",
    "day_type": "Day type",
    "household_size": "Household size",
    "household_structure": "Household structure",
    "vehicles": "Household vehicles",
    "area": "Area type",
}
_COUNT_EDGES = {
    "age": (ADULT_AGE, 25, 35, 45, 55, 65, 75),
    "household_size": (2, 3, 4, 5),
    "vehicles": (1, 2, 3),
}
_NOT_ATTRIBUTES = ("person", "day", "household", "weight", "at_home")


@dataclass(frozen=True)
class Attribute:
    key: str
    label: str
    levels: tuple[str, ...]
    edges: tuple[float, ...] = ()  # for numbers: where each level after the first begins

    @property
    def recognised(self) -> bool:
        return self.key in LABELS

    def positions(self, values: pd.Series) -> np.ndarray:
        """Each value's level; -1 where it has none."""
        known = {spelling_key(level): position for position, level in enumerate(self.levels)}
        codes, distinct = pd.factorize(values, use_na_sentinel=False)
        texts = pd.Series(distinct, dtype="str")
        if self.edges:  # a number is in a band or, if it is a code for a refusal, not stated
            numbers = _numbers(texts, self.key)
            texts = texts.mask(pd.to_numeric(texts, errors="coerce").notna())
        found = np.array([known.get(spelling_key(text), -1) for text in texts.fillna(NOT_STATED)])
        if self.edges:
            found = np.where(
                np.isnan(numbers), found, np.searchsorted(self.edges, numbers, "right")
            )
        return found[codes]


def find_attributes(persons: pd.DataFrame) -> tuple[Attribute, ...]:
    """An attribute for each column that divides these persons into a few groups."""
    others = [key for key in persons.columns if key not in (*LABELS, *_NOT_ATTRIBUTES)]
    found = (_attribute(key, persons[key]) for key in (*LABELS, *others) if key in persons)
    return tuple(attribute for attribute in found if attribute)


def with_household_structure(persons: pd.DataFrame) -> pd.DataFrame:
    """Adds who else is in the household, where the table lists its members and their ages."""
    if not {"household", "age"} <= set(persons.columns) or "household_structure" in persons:
        return persons
    members = persons.drop_duplicates("person").dropna(subset="household")
    ages = _numbers(members["age"], "age")
    if not members["household"].duplicated().any() or np.isnan(ages).all():
        return persons
    counts = pd.DataFrame({"adults": ~(ages < ADULT_AGE), "children": ages < ADULT_AGE})
    counts = counts.groupby(members["household"].to_numpy()).sum()
    adults = pd.Series(np.where(counts["adults"] > 1, "Several adults", "One adult"), counts.index)
    structure = adults + np.where(counts["children"] > 0, " with children", "")
    return persons.assign(household_structure=persons["household"].map(structure))


def _attribute(key: str, values: pd.Series) -> Attribute | None:
    label = LABELS.get(key) or re.sub(r"[_\s]+", " ", key).strip().capitalize()
    numbers = _numbers(values, key)
    known = numbers[~np.isnan(numbers)]
    edges: tuple[float, ...] = ()
    if len(known) > 0.8 * values.count():
        if key in _COUNT_EDGES and (key != "age" or known.max() > ADULT_AGE):
            edges = tuple(edge for edge in _COUNT_EDGES[key] if known.min() < edge <= known.max())
        elif len(np.unique(known)) > 12:
            fifths = np.quantile(known, [0.2, 0.4, 0.6, 0.8], method="higher")
            edges = tuple(float(edge) for edge in np.unique(fifths) if edge > known.min())
    levels, blank = [], values.isna().any()
    if edges:
        levels = _band_names(edges, whole=bool((known % 1 == 0).all()), least=known.min())
        values = values[np.isnan(numbers)]
        worded = pd.to_numeric(values, errors="coerce").isna() & values.notna()
        values, blank = values[worded], not worded.all()
    if values.nunique() > 3 * MOST_LEVELS:
        return None
    words = set(usual_spellings(values).values())
    if len(words) > MOST_LEVELS:
        return None
    levels += sorted(words, key=_natural_order)
    if blank and NOT_STATED.casefold() not in map(str.casefold, levels):
        levels.append(NOT_STATED)
    return Attribute(key, label, tuple(levels), edges) if len(levels) > 1 else None


def _band_names(edges: tuple[float, ...], whole: bool, least: float) -> list[str]:
    def shown(number: float) -> str:
        return f"{number:,.10g}"

    def band(low: float, high: float) -> str:
        if not whole:
            return f"{shown(low)} to under {shown(high)}"
        return shown(low) if high - low == 1 else f"{shown(low)} to {shown(high - 1)}"

    alone = whole and edges[0] - least == 1 and least <= 1
    first = shown(least) if alone else f"Under {shown(edges[0])}"
    return [first, *(band(*pair) for pair in pairwise(edges)), f"{shown(edges[-1])} or more"]


def _numbers(values: pd.Series, key: str) -> np.ndarray:
    codes, distinct = pd.factorize(values, use_na_sentinel=False)
    numbers = pd.to_numeric(pd.Series(distinct), errors="coerce").to_numpy(float, na_value=np.nan)
    # Surveys write "refused" and "don't know" as negative ages, counts and incomes.
    unusable = ~np.isfinite(numbers) | ((numbers < 0) & (key in LABELS))
    return np.where(unusable, np.nan, numbers)[codes]


def _natural_order(level: str) -> tuple[float, bool, str]:
    """By the first number in it, so that "Less than $10,000" comes before "$10,000 to $14,999"."""
    number = re.search(r"\d+(?:[, ]\d{3})*", level)
    below = re.match(r"less|under|below|up to|<", level, re.IGNORECASE)
    return (float(re.sub(r"\D", "", number[0])) if number else np.inf, not below, level.casefold())
