"""A file's columns of numbers as named parameters, in metric units."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd

from scenarist.analysis.climate.parameters import KNOWN, PRECIPITATION, TEMPERATURE, Parameter
from scenarist.analysis.notes import note
from scenarist.analysis.readers.roles import Column, match_roles, says, squashed, unit_in, words
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.units import DEPTHS, SPEEDS, TEMPERATURES, UnitSystem

_NO_DATA = (-9999, -9999.9, -999.9, -999, -99.99, -99.9, -99, 9999, 9999.9, 99999)
_NOT_CLIMATE = re.compile(
    r"\b(id|code|no|date|status|datum|fips|zip|flags?|attributes|unnamed|column|zone|cluster|"
    r"region|state|county|elev|elevation|alt|altitude|lat|latitude|lon|longitude|std|stdev|obs|"
    r"objectid|fid|easting|northing|dy(nt|xt|xp|sd|sn))\b|^(index|row|number|count|years?|n|x|y|z|)$"
)
_LTPP_ANNUAL = "ann|yr"  # a word in the name of each of LTPP's annual climate values
_STATED = {
    system: "|".join(unit.spelling for unit in units)
    for system, units in (
        ("us", (TEMPERATURES["f"], DEPTHS["in"], SPEEDS["mph"])),
        ("metric", (TEMPERATURES["c"], DEPTHS["cm"], DEPTHS["mm"], SPEEDS["mps"])),
    )
}
_UNIT_SUFFIX = re.compile(r"( (deg|degrees?|c|f|degc|degf|celsius|fahrenheit))+( days)?$")
_QUESTIONS = {
    "temperature_unit": note("climate_files.temperature_unit"),
    "depth_unit": note("climate_files.depth_unit"),
    "wind_unit": note("climate_files.wind_unit"),
}
_QUESTION_OF = {
    "temperature": "temperature_unit",
    "degree_days": "temperature_unit",
    "depth": "depth_unit",
    "speed": "wind_unit",
}
# No place has a yearly mean above this in °C, and few networks get less than this in mm.
_HOTTEST_MEAN, _DRIEST_NETWORK = 35, 130
# Beyond these, either way from zero and in metric units, a value is a slip or a code for no data.
_POSSIBLE = {
    "temperature": 95,
    "degree_days": 30_000,
    "depth": 40_000,
    "speed": 100,
    "days": 366,
    "percent": 105,
}


class UnitGuesses:
    """One station's file can mislead: a desert's rain in mm looks like a wet place's in inches."""

    def __init__(self) -> None:
        self._made: dict[str, Counter[str]] = defaultdict(Counter)
        self._agreed: dict[str, str] = {}

    def for_column(self, column: str, guess: str) -> str:
        self._made[column][guess] += 1
        return self._agreed.get(column, guess)

    def overrule(self) -> bool:
        """From now on, follow three in four of the files. Says whether that changes any guess."""
        for column, made in self._made.items():
            if 0.75 <= max(made.values()) / made.total() < 1:
                self._agreed[column] = made.most_common(1)[0][0]
        return bool(self._agreed)


def measure_columns(
    table: InputTable, raw: pd.DataFrame, named: Mapping[str, str], guesses: UnitGuesses
) -> pd.DataFrame:
    """`named` has each known parameter's column."""
    if blanks := int(raw.isin(_NO_DATA).sum().sum()):
        table.note(note("climate_files.no_data", n=blanks))
        raw = raw.mask(raw.isin(_NO_DATA))
    values = {}
    for key, column in named.items():
        parameter, numbers = KNOWN[key], raw[column]
        if parameter.quantity == "percent":
            numbers = numbers.where(numbers > 0)  # LTPP writes 0 for no humidity data
        if parameter.quantity == "depth" and says(column, "cm"):
            numbers = numbers * 10
        held = parameter.unit(_system(table, parameter, named, raw, guesses)).held(numbers)
        values[key] = _possible(table, column, held, _POSSIBLE[parameter.quantity])
    others = [column for column in raw if column not in named.values()]
    extra = [column for column in others if not _NOT_CLIMATE.search(" ".join(words(column)))]
    if "state_code" in table.roles:  # LTPP's exports hold traffic and distress by year too
        extra = [column for column in extra if says(column, _LTPP_ANNUAL)]
    if extra:
        table.note(note("climate_files.further", columns=extra))
    if unused := [column for column in others if column not in extra]:
        table.note(note("climate_files.not_climate", columns=unused))
    for column in extra:
        key = "_".join(words(column))
        values[key + "_2" * (key in values or key in KNOWN)] = raw[column]
    return pd.DataFrame(values, raw.index)


def _possible(table: InputTable, column: str, values: pd.Series, limit: float) -> pd.Series:
    """One wild value would take up a z-score's whole range. A wrong unit changes no z-score."""
    wild = values.abs() > limit
    if 2 * wild.sum() > values.count():
        table.note(note("climate_files.too_large", column=column))
        return values
    if wild.any():
        table.note(note("climate_files.impossible", n=int(wild.sum()), column=column))
    return values.mask(wild)


def named_parameters(table: InputTable, columns: Sequence[str]) -> dict[str, str]:
    """Those that the table has matched, and any of `columns` named like mean_temp_c."""
    roles = {key: column for key, column in table.roles.items() if key in KNOWN}
    said = table.chosen_columns
    bare = {_UNIT_SUFFIX.sub("", " ".join(words(column))): column for column in columns}
    wanted = [Column(p.key, p.names) for p in KNOWN.values()]
    found = match_roles(wanted, list(bare), dict.fromkeys([*roles, *said], ""))
    named = {**roles, **{key: bare[name] for key, name in found.items()}}
    table.roles |= {key: column for key, column in named.items() if column in table.columns}
    return named


def _system(
    table: InputTable,
    parameter: Parameter,
    named: Mapping[str, str],
    raw: pd.DataFrame,
    guesses: UnitGuesses,
) -> UnitSystem:
    question, column = _QUESTION_OF.get(parameter.quantity), named[parameter.key]
    if question is None:
        return "metric"
    if stated := unit_in(column, _STATED):
        return "us" if stated == "us" else "metric"
    is_ltpp = squashed(column) == squashed(parameter.names.split(",")[0])
    guess = "metric" if is_ltpp else _likely_system(question, named, raw)
    guess = guess and guesses.for_column(column, guess)
    answer = table.ask(question, _QUESTIONS[question], ("metric", "us"), guess)
    if not is_ltpp and not table.given(question):
        table.note(note("climate_files.assumed", column=column, key=question, system=answer))
    return "us" if answer == "us" else "metric"


def _likely_system(question: str, named: Mapping[str, str], raw: pd.DataFrame) -> str | None:
    """From the sizes of the values: those that the question is about first, then the others."""
    signs = {}
    if key := next((k for k in (TEMPERATURE, "mean_low", "dew_point") if k in named), None):
        signs["temperature_unit"] = raw[named[key]].quantile(0.9) > _HOTTEST_MEAN
    if PRECIPITATION in named:
        signs["depth_unit"] = raw[named[PRECIPITATION]].quantile(0.9) < _DRIEST_NETWORK
    sign = signs.get(question, next(iter(signs.values()), None))
    return None if sign is None else "us" if sign else "metric"
