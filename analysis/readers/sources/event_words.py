"""What an event's type, description or severity code says about it."""

import re

NAN = float("nan")

_HARMLESS = r"(no|non|unkn?|unknown|without)[ -]?(apparent )?(inj\w*|fatal\w*)"
_CODES = {
    3: r"a1|k|a|f|high|very high|critical|level 3",
    2: r"a2|b|c|in|medium|intermediate|level 2",
    1: r"a3|o|pdo|low|none|level 1",
}
_WORDS = {
    3: r"fatal|death|killed|major|severe|serious|incapacitat|sig ?alert|1144|1180|hazmat|overturn"
    r"|rollover|jack-?knif|full closure|all lanes (are )?(closed|blocked)|road closed",
    2: r"inj|1141|1179|1181|ambulance|moderate|(car|vehicle|truck) fire|multi-?vehicle|wrong way",
}
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "single": 1}
_LANE = r"(?:left|right|cent(?:er|re)|middle|inside|outside|hov|travel)"
_SHUT = r"(?:is |are |was |were )?(?:block|clos)"
_CRASH = re.compile(r"crash|collision|accident|disabled|fire|hit and run|incident")
_CATEGORIES = {
    "work_zone": re.compile(
        r"road ?work|work ?zone|construction|maintenance|planned (road(way)? )?closure|paving"
    ),
    "special_event": re.compile(
        r"special.event|concert|parade|festival|marathon|sporting|\bgame\b|stadium event"
    ),
}
_UNITS = {"d": 86_400, "h": 3600, "m": 60, "s": 1}


def level_in(text: str) -> float:
    """1 minor, 2 moderate, 3 major. Words that suggest no harm or delay are minor."""
    if not text:
        return NAN
    text = re.sub(_HARMLESS, "", text.lower()).replace("non-incapacitat", "")
    return next((level for level, words in _WORDS.items() if re.search(words, text)), 1)


def level_of_code(code: str) -> float:
    """The level of a severity as logged; unknown for a number, which needs its scale."""
    code = code.lower()
    for coded, codes in _CODES.items():
        if re.fullmatch(codes, code):
            return coded
    level = level_in(code)
    said = level > 1 or re.search(rf"minor|slight|damage|{_HARMLESS}", code)
    return level if said else NAN


def lanes_in(text: str) -> float:
    """Lanes blocked, from words such as "2 right lanes closed" or "shoulder blocked"."""
    text = text.lower()
    number = rf"(\d|{'|'.join(_COUNTS)})"
    if match := re.search(
        rf"\b{number}(?: of \d)? (?:{_LANE} )?lanes?(?: of \d lanes)?(?:$| {_SHUT})", text
    ):
        return _COUNTS.get(match[1]) or int(match[1])
    if re.search(rf"{_LANE} (?:and|&) {_LANE} lanes(?:$| {_SHUT})", text):
        return 2
    if re.search(rf"no lanes? {_SHUT}|all lanes (are )?open|^none$", text):
        return 0
    if re.search(
        rf"\blane(?: #?\d)?(?:$| {_SHUT})|blocking (?:the )?(?:{_LANE} |#?\d )?lane\b", text
    ):
        return 1
    return 0 if "shoulder" in text and "lanes" not in text else NAN


def category_in(text: str) -> str:
    """work_zone, special_event or incident; "" where the words say none of these."""
    text = text.lower()
    if _CRASH.search(text):
        return "incident"
    return next((key for key, words in _CATEGORIES.items() if words.search(text)), "")


def seconds_in(text: str) -> float:
    """A duration written as 1:05, 1:05:30 or "2 days 1 hour 5 minutes"."""
    text = text.lower()
    clock = re.search(r"(\d+):(\d\d)(?::(\d\d))?", text)
    amounts = re.findall(r"(\d+(?:\.\d+)?) ?([dhms])", text)
    if not clock and not amounts:
        return NAN
    seconds = sum(float(amount) * _UNITS[unit] for amount, unit in amounts)
    if clock:
        seconds += int(clock[1]) * 3600 + int(clock[2]) * 60 + int(clock[3] or 0)
    return -seconds if text.startswith("-") else seconds
