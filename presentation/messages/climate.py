"""What a climate study did with its records, and why it could not go on."""

from math import isnan

from scenarist.presentation.messages import Advised, Messages
from scenarist.presentation.wording import counted


def _clashing_rows(file: str, station: str, year: int | None) -> str:
    when = "and no year column" if year is None else f"in {year}"
    return (
        f"{file} has different values for station {station!r:.40} {when}. The study takes one row "
        "per station and year: sum or average daily and monthly rows first, or check the station "
        "and year columns."
    )


def _borrowed(label: str, n: int, miles: int, error: float) -> str:
    tried = f" At stations that have it, such an estimate is typically {error:.0%} off."
    return (
        f"{label} is estimated at {counted(n, 'station')} with none, from the nearest within "
        f"{miles} miles.{'' if isnan(error) else tried}"
    )


MESSAGES: Messages = {
    # The records
    "no_values": "There are no annual climate values in {files:list 4}. Add a table with a row for "
    "each station and year.",
    "no_station": "No row has both a station and a value. Check the station column.",
    "clashing_rows": _clashing_rows,
    "files_disagree": "The files disagree on {n:# value}; the first by name is used.",
    "only_positions": "Only positions are taken from {files:list}, for want of a year column.",
    "no_coordinates": Advised(
        "No coordinates for {n:# station}, which a map cannot show.",
        "Add a table of latitude and longitude by station or section.",
    ),
    "more_notes": "The Data step has {n:# more note} on the files.",
    # The scope
    "not_years": "{given!r:.40} is not a span of years. Write it as 1980-1996.",
    "undated": "The files have no years, so their values are used as long-term means.",
    "covered": "The files cover {first}-{last}.",
    "no_such_years": Advised(
        "There are no records for {years}. {covered}",
        page="Choose among those, on the Scope step.",
        command="Choose among those.",
    ),
    "some_years": "There are records for only {n} of the years {first}-{last}.",
    "usual_years": "{covered} {first}-{last} is the longest run that most stations have.",
    "no_parameter": "The files have no parameter called {name!r:.40}. They have {keys:list 20}.",
    "estimated": "Missing years are estimated at {n:# station}: {share:.1%} of all values.",
    "thin": "{label} is recorded in too few years to follow year by year, so each station's mean "
    "over all its years on file is used. Where those are few, its neighbours' count too.",
    "borrowed": _borrowed,
    "weighted": "{label} is the only measure of water, so it is given {share:.0%} of the weight.",
    "twins": "Counted once: {n:# station} with the very record of another, as sections that share "
    "a weather station have. Each gets that station's zone.",
    "all_alike": "Every station has the same climate, so there are no zones to find.",
    "too_large": "{shape[0]:,} stations, {shape[1]:,} parameters and {shape[2]:,} years are over "
    "the limit of {most:,} values. Choose fewer years.",
    "too_few": Advised(
        "Only {n:# station} with {labels:list} for {years:# year}; zones need at least {fewest}.",
        page="Choose fewer years or parameters, or long-term means, on the Scope step.",
        command="Choose fewer years or parameters, or long-term means (--layout mean).",
    ),
    "too_many": "{n:,} stations are over the limit of {most:,}. Study a smaller region.",
    # Why a parameter or a station is left out
    "not_chosen": "Not chosen",
    "constant": "The same everywhere",
    "sparse": "Too sparse: it would leave {left:,} of {placed:,} stations",
    "no_records": "There are no records in these years",
    "missing": "{label} is missing",
    "missing_years": "{label} is missing in {n} of {years} years",
    # The number of zones
    "ccc_peak": "The CCC peaks there, at {ccc:.1f}.",
    "ccc_jump": "At {k} the CCC jumps from {before:.1f} to {ccc:.1f}, while pseudo-F rises and "
    "pseudo-t² falls.",
    "detailed": "It takes {fewest} zones to hold {hold:.0%} of the variation. {reason}",
    "f_peak": "Pseudo-F peaks there.",
    "cannot_tell": "There are too few stations to tell.",
    "gradual": "{reason} No CCC is above {clear}, so the zones divide a gradual change in climate.",
    "too_many_zones": "There are only {n} distinct stations, which cannot make {k} zones. Ask for "
    "fewer.",
    # A new site
    "not_a_position": "{given!r:.60} is not a position. Write it as 39.74, -104.99 or as "
    "39°44'N 104°59'W.",
    "not_a_value": "{given!r:.40} is not a value of {name}. Write a number, with or without "
    "its unit.",
    "no_positions": Advised(
        "The site's position is not used, as no station has coordinates.",
        "Add them, or look the site up by climate.",
    ),
    "value_unused": "The site's {label:lower} is not used: the zones rest on {used:list 20}.",
    "nearer_left_out": "Station {station} is much nearer, but has no zone. Give the site's climate "
    "to settle it.",
    "by_location": "The nearest station, {station}, is {distance:,.1f} {unit} away. Its zone has "
    "{votes} of the {n} nearest.",
    "too_far": "That is too far to rely on. Check the longitude's sign, or give its climate.",
    "outvoted": "Zone {zone} has more of the nearest stations. Give the site's climate to "
    "settle it.",
    "by_climate": "Its mean is the nearest in {labels:list} ({n} of the zones' {used} parameters). "
    "Zone {next} comes next.",
    "undecided": "Stations like this lie in several zones. Give more of the site's climate.",
    "unlike": "No station has a climate like this. Check the values and their units.",
}
