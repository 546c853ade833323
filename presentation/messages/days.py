"""How a day was chosen, what a scenario's day lacks, and why a day looks special."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "nearest": "Nearest the mean, by FHWA's rule",
    "balanced": "Balanced with the other days, from the better-scoring half",
    "among": "{how}, among its {size} like days",
    "short_record": (
        "Balanced with the other days, from beyond the better half, as the record is short"
    ),
    "alone": "Unlike the scenario's other days, so it stands for itself",
    "by_hand": lambda reason: "Chosen by the analyst" + (reason and f": {reason}"),
    "displaced": "{date:%Y-%m-%d} was chosen by hand, but a later edit has displaced it.",
    "of_scenario": "{name}: {notes:each}",
    "none": "No day spends enough of its time in this scenario, so it has no day and no weight.",
    "none_complete": (
        "None of its days has complete data, so its day is one of the most nearly complete: "
        "{filled:.1%} of the readings are estimates."
    ),
    "few_complete": "Only {complete} of its {days} days have the complete data to be chosen.",
    "lacks_event": lambda event, best: (
        f"Its day has no {event}, though its traffic is typical of the scenario."
        + (f" Its best-scoring {event} day is {best:%Y-%m-%d}." if best else "")
    ),
    "unusual": lambda measure, excess: (
        f"{measure} {abs(excess):.0%} {'above' if excess > 0 else 'below'} the usual"
    ),
    "by_holiday": "the day {side} {holiday}",
    "in_snow": "in snow",
    "in_heavy_rain": "in heavy rain",
}
