"""Words that hint at a meaning anywhere in a name, where layouts.py has whole names."""

import re
from functools import lru_cache

from scenarist.analysis.readers.roles import spaced

# English, its abbreviations, and the languages of the agencies that publish most.
HINTS = {
    "travel_time": r"travel ?time|journey ?time|time in seconds|tt|duration|reistijd|"
    r"reisezeit|temps de parcours",
    "occupancy": r"occ\w*|ocupaci\w*|belegung\w*|bezetting\w*|.*[佔占]有率.*",
    "speed": r"\w*speeds?|spd|mph|kmh|kph|km h|vel\w*|vitesse|\w*geschw\w*|\w*snelheid|vmed|v|"
    r"hastighe\w+|nopeus|"
    r"pr[ęe]dko\w+|rychlost|h[ıi]z|скорост\w+|.*(速度|車速|速率|속도).*",
    "volume": r"\w*volumes?|vol|flows?|counts?|cnt|veh\w*|actuations?|d[ée]bit|anzahl|aantal|"
    r"(verkeers)?intensi\w+|antal|aforo|traffic|q|q?kfz|vph|(n|fz|pcu|pce) h|"
    r"^tv$|flujo|flusso|fluxo|trafikkmengde|transiti|.*(流量|交通量|교통량).*",
    "precipitation": r"rain\w*|rrr?|prec(tot\w*)?|prcp|pcpn|\w?pr[ée]cip\w*|niederschlag\w*|"
    r"regen\w*|neerslag|pluie|lluvia|pioggia|chuva|nedb[øo]r|nederb[öo]rd\w*|"
    r"sade\w*|opad\w*|sr[áa][žz]k\w+|"
    r"ya[ğg][ıi][şs]\w*|осад\w+|.*(雨量|降水|강수).*",
    "milepost": r"\w*post|pm|mp|mile\w*|km|kilomet\w+|chainage|pk",
    "direction": r"dir\w*|heading|bound|approach|richtung|richting|sens|sentido|suunta|retning",
    "lane": r"lanes?|ln|spur|fahrstreifen|rijstrook|voie|carril|felt|corsia",
    "class": r"(vehicle|veh|car) ?(type|cat|category|code|group|kind)|cat[ée]gor[ií][ae]|cls|fhwa|"
    r"[ck]lass?e?|classification|\w*luokka|mode|payment|t[iy]p[eo] (de )?v[ée]\w+|"
    r"(fahrzeug|voertuig)(art|typ|kl|cat)\w*|.*(車種|车型|차종).*",
    "station": r"stations?|stn|sta|sites?|loops?|sensors?|det|detector|counter|loc|location|gauge|"
    r"camera|meter|segment|link|arc|mq|messstelle|z[äa]hlstelle|estaci[óo]n|\w*punk?t|junction|"
    r"plaza|pra[cç]a|gantry|tollgate",
    "id": r"id\w*|ref|code|no|nr|num|number|name|nom|libell[ée]",
    "weather": r"temp\w*|gusts?|humid\w*|wind\w*|pressure|dew\w*|visib\w*|cloud\w*|solar",
    "version": r"count|study|survey|version|revision|run|source|file|batch|upload|method|scenario",
    "vehicle": r"(veh|vehicle) (no|number|id|length)|class|axles?|headway|gap|wheelbase|plate",
}
# Beside one of those words, these show that it is not the measure itself.
NOT_ITSELF = (
    r"limit|posted|wind|gust|ref|reference|free|ff|historic\w*|max\w*|min|minimum|p|th|85|percentile|"
    r"std\w*|sd|dev|var\w*|flag|qc|quality|status|id|no|number|type|class|length|prob\w*|chance|"
    r"index|capacity|aadt|adt|samples?|lanes? count|error|code|attributes|messages?|"
    r"static|typical|records?|probes?|obs|dekningsgrad|waarnemingen|minuten"
)
# Beside a measure with none of these words, one that has any is another version of it.
REWORKED = (
    r"adj|adjusted|factored|corrected|smoothed|normali[sz]ed|predicted|pred|forecast|expected|"
    r"model\w*|simulated|baseline|lag\w*|prev|previous|prior|(last|next) (year|month|week)|pc[ue]"
)
DAY_OF_YEAR = "yday|doy|jday|julian|day of year"
VALUE = "value|values|reading|result|amount|val|valor|valore|valeur|(mess)?wert|waarde|verdi|värde"
# All else that the name of a measure itself may have.
PLAIN = (
    r"avg|ave|average|mean|total|tot|all|sum|traffic|vehicles?|veh|motor|hourly|hour|hr|h|per|km|"
    r"mi|pct|percent|rate|value|weighted|measured|observed|raw|interval|lane|space|time|\d+|[a-z]"
)
# What often stands beside readings, and is no reading or place.
CONTEXT = (
    r"temp\w*|humid\w*|wind\w*|cloud\w*|pressure|visib\w*|weather|holiday|weekday|weekend|dow|day|"
    r"week|month|year|hour|minute|season|quarter|date|time|period|interval|valid\w*|observed|"
    r"confidence|density|headway|gap|delay|vmt|vht|los|lat\w*|lon\w*|x|y|unnamed|row|objectid|"
    r"notes?|comments?|daily|axles|event|incidents?|peak|pct|percent"
)


@lru_cache(maxsize=1 << 14)
def _spaced(name: str) -> str:
    """VEH_CNT5 as "veh cnt 5". "15 min" is no minimum, and "number of vehicles" no id."""
    apart = re.sub(r"(?<=\d)(?=[^\d ])|(?<=[^\d ])(?=\d)", " ", spaced(name))
    apart += " temperature" * bool(re.search("[°º] ?[CF]\\b|[℃℉]", name))  # in any language
    return re.sub(r"(?<=\d) min\b|\b(number|no) of (?=veh)", "", apart)


@lru_cache(maxsize=1 << 16)
def mentions(name: str, pattern: str) -> bool:
    return bool(re.search(rf"\b({pattern})\b", _spaced(name)))


def is_plain(name: str, pattern: str) -> bool:
    """Whether it has one of these words, and none that could change its meaning."""
    return (
        mentions(name, pattern)
        and not re.sub(rf"\b({pattern}|{PLAIN})\b", "", _spaced(name)).strip()
    )


def hints(name: str, meaning: str) -> bool:
    return mentions(name, HINTS[meaning])


def measure_hinted(name: str) -> str | None:
    """The measure that a column's name suggests that it holds."""
    measures = ("precipitation", "occupancy", "speed", "travel_time", "volume")
    found = next((measure for measure in measures if hints(name, measure)), None)
    if found == "travel_time":  # its last word may be minutes, and no minimum
        name = spaced(name).removesuffix(" min")
    return None if mentions(name, NOT_ITSELF) else found
