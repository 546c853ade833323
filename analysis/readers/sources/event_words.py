"""What an event's type, description or severity code says about it."""

import re
from functools import lru_cache

from scenarist.analysis.readers.numbers import plain_name

NAN = float("nan")

_HARMLESS = r"(not?|none?|unkn?|unknown|without)[ -]?(apparent |indication of )?(inj\w*|fatal\w*)"
_HARMLESS += r"|\b(sin|sem|sans|ohne|geen) \w+|mat[ée]riel|sachschaden"
# In the headings of columns that count them.
KILLED = (
    r"killed|fata(l(s|ity|ities)?|is)|deaths?|dead|mort([eo]?s|i)|muert[eoa]s|fallecid[oa]s|"
    r"tu[ée]s|get(ö|oe)tete\w*|doden|\w*(死者|死亡|사망)\w*|"
    r"usmrc\w*|zabi[ct]\w*|ölü|drept\w*|döda\w*|kuoll\w*|погиб\w*"
)
INJURED = (
    r"inj(ur(y|ed|ies)|ry)?|[fh]erid[oa]s|lesiona(d[oa]|t)s|feriti|bless[ée]s|\w*verletzte\w*|"
    r"gewonden|\w*(負傷|受傷|부상|중상|경상)\w*|"
    r"zran\w*|rann[iy]\w*|yaral[ıi]|skad+[ae]\w*|loukkaant\w*|ранен\w*"
)
_CODES = {
    3: r"a1|k|a|f|fat|high|very high|critical|level 3",
    2: r"a2|b|c|in|medium|intermediate|level 2",
    1: r"a3|o|pdo|low|none|level 1",
}
# A word such as Major may be in a road's name, so it counts only alone or before a kind of event.
_GRAVE = (
    r"(major|severe|serious)"
    r"(?=$|:| ?[-,(/]| (\w+[ -])?(inj|crash|accident|collision|incident|fire|spill))"
)
_WORDS = {
    3: rf"\bfatal|\bdeaths?\b(?! valley)|killed|{_GRAVE}|incapacitat|sig ?alert|^(1144|1180)\b"
    r"|hazmat|overturn|rollover|jack-?knif|full closure|all lanes (are )?(closed|blocked)"
    r"|road closed|\bmort[ea]l|fatais|fallecid|t[öo]dlich|get[öo]tet|schwerverletz",
    2: r"\binj(s|ur\w*)?\b|^(1141|1179|1181)\b|1141 ?enrt|ambulance|moderate(?! traffic)"
    r"|(car|vehicle|truck) fire|multi-?vehicle|wrong way"
    r"|bless[ée]|[fh]erid[oa]|verletz|hospitali[sz]|medical treat",
}
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "single": 1, "both": 2}
_SIDE = (
    r"(?:left|right|cent(?:er|re)|middle|inside|outside|hov|travel|(?:north|south|east|west)bound)"
)
_SHUT = r" ?(?:\(s\) )?(?:is |are |was |were |remains? |currently )?(?:block|clos)"
_NUMBERS = r"\d(?:(?:,| and| &|, and|/| ?-| to| thru| through) ?#?\d)*"
_NOT_LANES = r"\b(?:exit|jct|junction|route|rte|hwy|highway|mm|mp|i|us|sr|[ma])[ -]?\d+\w?"
_INCIDENT = (
    r"crash|collision|collided|accident|disabled|stalled|broken.down|breakdown|debris|\bfire\b"
    r"|hit and run|incident|overturn|spill|unfall|ongeval|acidente|colis[iã]"
)
_CATEGORIES = {
    "incident": _INCIDENT,
    "work_zone": r"road ?work|work.?zone|construction|maintenance|planned (road(way)? )?closure"
    r"|(utility|bridge|emergency|tree|sign|electrical|gas main|water main) (work|repair)|repairs\b"
    r"|paving|resurfacing|milling|striping|line painting|sweeping|mowing"
    r"|travaux|chantier|baustelle|werkzaamheden|\bobras\b|lavori",
    "special_event": r"(special|planned|stadium).?event|concert|parade|festival|marathon|sporting"
    r"|\bgame\b",
    "congestion": r"congestion|\bdelays?\b|(slow|heavy|queueing|stop and go|stationary) traffic"
    r"|traffic jam|^jam\b|abnormal ?traffic|\bstau\b|bouchon|retenci[óo]n",
    "advisory": r"advisory|\b(amber|silver|blue) alert"
    r"|(weather|wind|storm|fog) (warning|watch|alert)|public service|test message",
}
# Reports of how traffic stood, or of what might come: nothing that happened on the road.
NOT_EVENTS = ("congestion", "advisory")
ALL_LANES = float("inf")  # until the road's number of lanes is known
_UNITS = {"d": 86_400, "h": 3600, "m": 60, "s": 1}


def level_in(text: str) -> float:
    """1 minor, 2 moderate, 3 major. Words that suggest no harm or delay are minor."""
    if not text:
        return NAN
    text = re.sub(f"{_HARMLESS}|non[ -]?incapacitat", "", text.lower())
    return next((level for level, words in _WORDS.items() if re.search(words, text)), 1)


def level_of_code(code: str) -> float:
    """The level of a severity as logged; unknown for a number, which needs its scale."""
    code = plain_name(code).lower().strip("*. ")
    for coded, codes in _CODES.items():
        if re.fullmatch(codes, code):
            return coded
    level = level_in(code)
    said = level > 1 or re.search(rf"minor|slight|damage|{_HARMLESS}", code)
    return level if said else NAN


def lanes_logged(text: str) -> float:
    """In a column of lanes blocked, "left lane" needs no verb."""
    text = text.lower().replace("-", " ") if text.count("-") > 1 else text.lower()
    if some := re.fullmatch(r"(\d) ?(of|/) ?\d( lanes)?", text):
        return int(some[1])
    said = text if re.search("block|clos|open", text) else f"{text} blocked"
    return {"all": ALL_LANES, "none": 0}.get(text, lanes_in(said))


def lanes_in(text: str) -> float:
    """Lanes blocked, only where the words are plain: "2 right lanes closed", "#4 lane blocked"."""
    text = re.sub(_NOT_LANES, ";", " ".join(text.lower().split()))
    text = re.sub(
        r"\b(?:blocking|blocks|closing) (?:the )?([^.;]{0,30}?lanes?\b(?: #?\d)?)",
        r"; \1 blocked",
        text,
    )
    text = re.sub(r"\b(lanes?|shoulder) of \d lanes", r"\1", text)
    text = re.sub(r" of (?:the )?(?:\d|two|three|four|five) (?=lanes)", " ", text)
    if re.search(rf"no lanes?{_SHUT}|all lanes (are )?open", text):
        return 0
    if re.search(
        rf"\ball (?:{_SIDE} )?lanes{_SHUT}|full closure|(road|highway|freeway) closed", text
    ):
        return NAN if "ramp" in text else ALL_LANES
    shut = rf"(?: and (?:the )?(?:{_SIDE} )?shoulder)?{_SHUT}"
    if named := re.search(
        rf"(?:#|\bno\.? |\bnumber )({_NUMBERS}) lanes?{shut}|\blanes? #?({_NUMBERS}){shut}", text
    ):
        listing = named[1] or named[2]
        lanes = [int(digit) for digit in re.findall(r"\d", listing)]
        return max(lanes) - min(lanes) + 1 if re.search("-|to|thr", listing) else len(lanes)
    number = rf"(?<![\w.])(\d|{'|'.join(_COUNTS)})"
    if count := re.search(rf"(?:{number} (?:{_SIDE} )?)lane(s|\(s\))?{shut}", text):
        lanes_said = _COUNTS.get(count[1]) or int(count[1])
        return lanes_said if count[2] or lanes_said == 1 else NAN  # "2 lane" may be lane 2
    if sides := re.search(
        rf"{_SIDE}(?: lane)?(?:(?:,| and| &|, and) (?:the )?{_SIDE}(?: lane)?)+s?{shut}", text
    ):
        return len(re.findall(_SIDE, sides[0])) if "lane" in sides[0] else NAN
    if re.search(rf"(?:^|[.:;,] ?|\ba |\bthe |{_SIDE} )lane{shut}", text):
        return 1
    return 0 if "shoulder" in text and not re.search(r"\blanes?\b", text) else NAN


def lanes_of_road(text: str) -> float:
    """The 3 of "right lane of 3 lanes blocked"."""
    match = re.search(r"\bof (\d) lanes", text.lower())
    return int(match[1]) if match else NAN


@lru_cache(maxsize=1 << 12)
def category_in(text: str) -> str:
    """A kind of event, or one of NOT_EVENTS; "" where the words say none of these."""
    text = text.lower()
    return next((key for key, words in _CATEGORIES.items() if re.search(words, text)), "")


def seconds_in(text: str) -> float:
    """A duration written as 1:05, 1:05:30 or "2 days 1 hour 5 minutes"."""
    text = text.lower()
    clock = re.search(r"(\d+):(\d+)(?::(\d\d))?", text)
    amounts = re.findall(r"(\d+(?:\.\d+)?) ?([dhms])", text)
    if not clock and not amounts:
        return NAN
    seconds = sum(float(amount) * _UNITS[unit] for amount, unit in amounts)
    if clock:
        seconds += int(clock[1]) * 3600 + int(clock[2]) * 60 + int(clock[3] or 0)
    return -seconds if text.startswith("-") else seconds
