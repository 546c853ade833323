"""Placing simulation output on the study's days, locations and intervals."""

from scenarist.presentation.messages import Advised, Messages, worded


def _naming(file: str, cause: str) -> str:
    return cause if file in cause else f"{file}: {cause}"


MESSAGES: Messages = {
    "no_output": "Nothing in {names:list 2} is output that can be judged. Add a table, Vissim's "
    "data collection or travel time results, or SUMO's detector or edge output. {why:each}",
    "other_results": "Skipped: Vissim's {titles:list} are not judged.",
    "stray_totals": "{file} sums up a run, but its name and seed do not show which.",
    "stopped": "Run {seed} of {file} stops before the period ends, so it is set aside.",
    "skipped_xml": "Skipped: left out, or not SUMO's detector or edge output.",
    "broken_xml": "{file} is not whole SUMO output ({cause}). Let the run finish, and add it "
    "again.",
    "no_readings": "{file} has no counts, speeds or times. Check the run's log.",
    "derived_times": "Where a run gives speed but no travel time, that is length over speed.",
    # Times
    "run_starts": "What time of day is second 0 of the run?",
    "not_a_start": "{file}: run_starts is a time such as 06:30, not {answer!r:.40}.",
    "second_zero": "Second 0 of the run is taken as {zero:clock}.",
    "other_start": "It does not say when the run starts. It would end with the period if that were "
    "{taken:clock}, but its traffic fits the day far better from {better:clock}.",
    "no_time": "{file} has no time that can be read. Write times as 07:15.",
    "outside": "{file} runs from {first:clock} to {last:clock}, outside the study's period of "
    "{scope.period}.",
    "which_period": "Which period is it?",
    "no_period_named": "Its seconds count from the run's start, and its name has no AM or PM.",
    "other_period": "It simulates {period}.",
    "for_another_period": "Of another period, and judged there.",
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
    "no_day": "The output has nothing for {wanted}. Add that day's output.",
    "not_judged": Advised(
        lambda file, cause: _naming(file, worded(cause, "document")),
        page="It is passed over.",
        command="Simulate the days and the period that `scenarist select` now gives.",
    ),
    "other_dates": "{file} is dated {dates:list 4}, but the representative days are "
    "{ours:list 20}.",
    "several_dates": "{file} covers several dates, and none is a representative day. Those are "
    "{ours:list 20}.",
    "stale": "{file} simulates {date}, which is no longer a representative day.",
    "needs_dates": "{file}: scenario {name} has several days. Date its rows.",
    "needs_a_date": "{file}: scenario {name} has several days. Give one's date.",
    "passed_over": "Passed over, as not of a representative day: {dates:list 4}.",
    "undated": "undated rows",
    "by_date": "By their date, the rows of scenario {name} are judged as {title}.",
    "own_date": "Its own date is another, but it is judged as {title}.",
    # Seeds and alternatives
    "which_alternative": "Which alternative is this?",
    "which_year": "Is it of the base year or the design year?",
    "repeat": "It repeats an earlier file. What is it?",
    "seeds_or_not": Advised(
        "{names:list} came together, and both simulate {day}.",
        page="Say under the file whether it is a later attempt or another seed, or name its "
        "alternative.",
        command="Give only the one to judge. If they are seeds, add --seeds; if alternatives, name "
        "each with --answer FILE:alternative=NAME, or as alt-NAME in its name.",
    ),
    "taken_as_attempts": Advised(
        "Files whose names differ by a number are taken as attempts, and the last is judged.",
        page="If they are seeds of one model, say so under “Bottleneck, seeds and days”.",
        command="If they are seeds of one model, add --seeds.",
    ),
    "too_many_runs": "With {file} there are {n:,} runs, over this study's limit of {most:,}. Check "
    "the seed column, or judge fewer alternatives at a time.",
}
CHOICES = {
    "which_year": {"base": "Base year", "design": "Design year"},
    "repeat": {"attempt": "A new attempt, which replaces it", "seed": "Another seed of that model"},
}
