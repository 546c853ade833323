"""Words that hint at a meaning anywhere in a name, where layouts.py has whole names."""

import re
from functools import lru_cache

from scenarist.analysis.readers.roles import words

# English, its abbreviations, and the languages of the agencies that publish most.
HINTS = {
    "travel_time": r"travel ?time|journey ?time|tt|duration|reistijd|reisezeit|temps de parcours",
    "occupancy": r"occ\w*|ocupaci\w*|belegung\w*|bezetting\w*|.*[佔占]有率.*",
    "speed": r"\w*speeds?|spd|mph|kmh|kph|km h|vel\w*|vitesse|\w*geschw\w*|\w*snelheid|vmed|v|"
    r"hastighe\w+|nopeus|.*(速度|車速|速率).*",
    "volume": r"\w*volumes?|vol|flows?|counts?|cnt|veh\w*|actuations?|d[ée]bit|intensi\w+|anzahl|"
    r"aantal|antal|aforo|q|q?kfz|flujo|flusso|fluxo|trafikkmengde|.*(流量|交通量).*",
    "precipitation": r"rain\w*|precip\w*|prcp|pr[ée]cip\w*|niederschlag\w*|regen\w*|neerslag|pluie|"
    r"lluvia|pioggia|chuva|nedb[øo]r|nederb[öo]rd|.*(雨量|降水).*",
    "milepost": r"\w*post|pm|mp|mile\w*|km|kilomet\w+|chainage|pk",
    "direction": r"dir\w*|heading|bound|approach|richtung|richting|sens|sentido",
    "lane": r"lanes?|ln|spur|fahrstreifen|rijstrook|voie|carril",
    "class": r"(vehicle|veh) ?(type|category)|class|classification|mode",
    "station": r"stations?|stn|sta|sites?|loops?|sensors?|det|detector|counter|loc|location|gauge|"
    r"camera|meter|segment|link|arc|mq|messstelle|z[äa]hlstelle|estaci[óo]n|meetpunt",
    "id": r"id\w*|ref|code|no|nr|number|name|nom|libell[ée]",
    "version": r"count|study|survey|version|revision|run|source|file|batch|upload|method",
    "vehicle": r"(veh|vehicle) (no|number|id|length)|class|axles?|headway|gap|wheelbase|plate",
}
# Beside one of those words, these show that it is not the measure itself.
NOT_ITSELF = (
    r"limit|posted|wind|gust|ref|reference|free|ff|historic\w*|max\w*|min|minimum|p|th|percentile|"
    r"std\w*|sd|dev|var\w*|flag|qc|quality|status|id|no|number|type|class|length|prob\w*|chance|"
    r"index|capacity|aadt|adt|samples?|lanes? count|error|code|attributes|daily"
)
# What often stands beside readings, and is no reading or place.
CONTEXT = (
    r"temp\w*|humid\w*|wind\w*|cloud\w*|pressure|visib\w*|weather|holiday|weekday|weekend|dow|day|"
    r"week|month|year|hour|minute|season|quarter|date|time|period|interval|valid\w*|observed|"
    r"confidence|density|headway|gap|delay|vmt|vht|los|lat\w*|lon\w*|x|y|unnamed|row|objectid|"
    r"notes?|comments?|event|incidents?|peak|pct|percent"
)


@lru_cache(maxsize=1 << 14)
def _spaced(name: str) -> str:
    """VEH_CNT5 as "veh cnt 5". The "min" of "15 min" is dropped: it is no minimum."""
    spaced = re.sub(r"(?<=\d)(?=[^\d ])|(?<=[^\d ])(?=\d)", " ", " ".join(words(name)))
    return re.sub(r"(?<=\d) min\b", "", spaced)


def mentions(name: str, pattern: str) -> bool:
    return bool(re.search(rf"\b({pattern})\b", _spaced(name)))


def hints(name: str, meaning: str) -> bool:
    return mentions(name, HINTS[meaning])


def measure_hinted(name: str) -> str | None:
    """The measure that a column's name suggests that it holds."""
    measures = ("precipitation", "occupancy", "speed", "travel_time", "volume")
    found = next((measure for measure in measures if hints(name, measure)), None)
    return None if mentions(name, NOT_ITSELF) else found
