"""Vehicle classes: which columns, or which words in a column, count trucks."""

import re
from collections.abc import Callable, Sequence

from scenarist.analysis.readers.roles import says, words
from scenarist.analysis.units import METRES_PER_FOOT

_FRENCH = "^((nb|d[ée]bit|q|trafic|pct) )?"  # after any other word, Pl is a Place
_HEAVY = (
    "trucks?|lorry|lorries|hgvs?|ogv ?[12]?|heavy|heavies|hv|bus|buses|semis?|artic\\w*|lkw|sv|"
    "single unit|multi unit|combination|commercial|camions?|poids lourds|pesados|lz|lastzug|"
    f"large vehicles?|(2 axle? )?6 tires?|[3-9] axle?s?|{_FRENCH}pl$"
)
_LIGHT = (
    "cars?|autos?|passenger|light|lights|lgvs?|vans?|motorcycles?|motorbikes?|pickups?|"
    "2 axle? (long|4 tires?)|(not |un)class\\w+|pkw|krad|lf[zw]|"
    f"{_FRENCH}vl$"
)
_UNMOTORISED = "peds?|pedestrians?|cyclists?|bicycles?|pedal cycles?"
_MOTORS = "veh|vehicles?|motor\\w*"
SHARE = "pct|percent|percentage|share|proportion|ratio|fraction"
TOTAL = (
    r"(all|both|total[te]?)( \w+)*|sum|summe|gesamt|totaal|alle|kaikki|combined|kfz|tv|"
    r"(2|two).?way"
)
_FHWA = re.compile(r"(?:fhwa |vehicle |veh )?(?:class|cls|cl|c) ?0?(\d\d?)(?: count| volume)?")
_FHWA_TRUCKS = range(4, 14)  # buses to multi-trailer trucks
_BAND = re.compile(r"(\d+(?:\.\d+)?)\+? ?(cm|m|ft)\b")
_METRES = {"cm": 0.01, "m": 1, "ft": METRES_PER_FOOT}
_SHORTEST_TRUCK = 6.59  # metres, as National Highways counts them


def is_total(label: str) -> bool:
    """Whether a lane's or a class's label stands for them all."""
    return bool(re.fullmatch(TOTAL, label, re.IGNORECASE))


def is_truck(name: str, numbered: bool = True) -> bool | None:
    """Of a class's name or FHWA number; None for what is no class."""
    if numbered and (match := _FHWA.fullmatch(" ".join(words(name)))):
        return int(match[1]) in _FHWA_TRUCKS
    if band := _BAND.search(name.lower()):
        if re.search(r"less|under|below|<", name.lower()):
            return False
        lower = re.search(r"(\d+(?:\.\d+)?) ?(?:cm|m|ft)? ?(?:-|–|to) ?\d", name)
        if lower or re.search(r"above|over|>|\+", name.lower()):
            return float((lower or band)[1]) * _METRES[band[2]] >= _SHORTEST_TRUCK
    if says(name, "speeds?|spd|occ\\w*|lanes?|street|st|road|rd|ave?|avenue|stop|park"):
        return None
    return False if says(name, _LIGHT) else True if says(name, _HEAVY) else None


def class_columns(names: Sequence[str]) -> dict[str, bool]:
    """The columns that count one class each, and whether it is of trucks."""
    # Only a scheme of 13 classes or more is FHWA's. In a shorter one, class 4 may be anything.
    numbered = sum(bool(_FHWA.fullmatch(" ".join(words(name)))) for name in names) in range(13, 16)
    kinds = {name: is_truck(name, numbered) for name in names if not says(name, SHARE)}
    own = {name: set(words(name)) - {"all", "total"} for name in kinds if kinds[name] is not None}
    # Beside "heavy", both "heavy left" and "heavy right" are counted already.
    within = [[other for other in own if own[name] < own[other]] for name in own]
    parts = {name for names in within if len(names) > 1 for name in names}
    return {name: bool(kinds[name]) for name in own if name not in parts}


def unmotorised(names: Sequence[str]) -> list[str]:
    """Beside classes of motor vehicles, those of people who walk or cycle."""
    walkers = [name for name in names if says(name, _UNMOTORISED) and is_truck(name) is None]
    motors = any(is_truck(name) is not None or says(name, _MOTORS) for name in names)
    return walkers if motors else []


def beside_the_road(lanes: Sequence[str]) -> list[str]:
    """Among a station's lanes, a ramp or a path for those who walk or cycle."""
    beside = [
        lane for lane in lanes if says(lane, f"{_UNMOTORISED}|bikes?|cycle\\w*|(on|off)?ramp")
    ]
    return beside if len(beside) < len(lanes) else []


def truck_test(classes: Sequence[str]) -> Callable[[str], bool] | None:
    """For a column of classes; None where its words or its scheme of numbers are not known."""
    if any(is_truck(name, False) for name in classes):
        return lambda name: bool(is_truck(name, False))
    numbers = {int(name) for name in classes if name.isdecimal() and len(name) < 3}
    if {2, 3, 9} <= numbers and max(numbers) <= 15:  # FHWA's cars, pickups and five-axle trucks
        return lambda name: bool(is_truck(f"class {name}"))
    return None
