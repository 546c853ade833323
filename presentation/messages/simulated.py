"""Placing simulation output on the study's days, locations and intervals."""

from scenarist.presentation.messages import Advised, Messages

_UNDER_FILE = "Name each one's alternative under the file, or as alt-NAME in its name."
_WITH_FLAG = (
    "Name each one's alternative with --answer FILE:alternative=NAME, or as alt-NAME in its name."
)


def _no_day(file: str, scenario: str | None) -> str:
    wanted = f"scenario {scenario}" if scenario else "a representative day"
    return f"{file} has nothing for {wanted}. Add that day's output."


MESSAGES: Messages = {
    "no_output": "Nothing in {names:list 2} is output that can be judged. Add a table, or SUMO's "
    "detector or edge output.",
    "skipped_xml": "Skipped: left out, or not SUMO's detector or edge output.",
    "broken_xml": "{file} is not whole SUMO output ({cause}). Let the run finish, and add it "
    "again.",
    "no_readings": "{file} has no counts, speeds or times. Check the run's log.",
    "derived_times": "Where a run gives speed but no travel time, that is length over speed.",
    # Times
    "run_starts": "What time of day is second 0 of the run?",
    "not_a_start": "{file}: run_starts is a time such as 06:30, not {answer!r:.40}.",
    "second_zero": "Second 0 of the run is taken as {zero:clock}.",
    "no_time": "{file} has no time that can be read. Write times as 07:15.",
    "outside": "{file} runs from {first:clock} to {last:clock}, outside the study's period of "
    "{scope.period}. Add output for that period.",
    "astride": "{file} has an interval of {minutes:g} minutes from {start:clock}, which does not "
    "fit the study's: {scope.minutes} minutes from {scope.start:clock}. Record output at those "
    "times, or at finer ones.",
    "two_values": "{file} has two values for {location} at {start:clock}. Say how they differ in a "
    "column called seed, alternative, scenario or lane.",
    # Locations
    "no_place": Advised(
        "{file} names {names:list 4}, but the study's locations are {ours:list}.",
        page="Use those ids, or add a table of stations and links on the Export step.",
        command="Use those ids, or give a table of stations and links with --links.",
    ),
    "unknown_places": "Not in the study or its links, so not judged: {names:list}.",
    # Days
    "which_scenario": "Which scenario is it?",
    "no_day_named": "It does not say which representative day was simulated.",
    "no_day": _no_day,
    "other_dates": "{file} is dated {dates:list 4}, but the representative days are "
    "{ours:list 20}. Simulate those, starting from a new template, or remove the file.",
    "several_dates": "{file} covers several dates, and none is a representative day. Those are "
    "{ours:list 20}.",
    "stale": "{file} simulates {date}, which is no longer a representative day. Export the "
    "simulator files again and repeat the run, or remove the file.",
    "needs_dates": "{file}: scenario {name} has several days. Date its rows.",
    "needs_a_date": "{file}: scenario {name} has several days. Give one's date.",
    "passed_over": "Passed over, as not of a representative day: {dates:list 4}.",
    "undated": "undated rows",
    "by_date": "By their date, the rows of scenario {name} are judged as {title}.",
    "own_date": "Its own date is another, but it is judged as {title}.",
    # Seeds and alternatives
    "which_alternative": "Which alternative is this?",
    "one_seed": Advised(
        "{names:list} both give seed {seed} of {day}. Remove one if they are the same.",
        page=_UNDER_FILE,
        command=_WITH_FLAG,
    ),
    "seeds_or_not": Advised(
        "{names:list} both simulate {day}, as seeds or as alternatives.",
        page=f"{_UNDER_FILE} For seeds, call both base.",
        command=f"For seeds, give --alternative base. {_WITH_FLAG}",
    ),
    "too_many_runs": "With {file} there are {n:,} runs, over this study's limit of {most:,}. Check "
    "the seed column, or judge fewer alternatives at a time.",
}
