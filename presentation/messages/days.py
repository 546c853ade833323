"""How a day was chosen, what a scenario's day lacks, and why a day looks special."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "nearest": "Nearest the mean, by FHWA's rule",
    "balanced": "Balanced with the other days, from those that score well",
    "better_half": "Balanced with the other days, from the better-scoring half",
    "nearest_with": "Nearest the mean, by FHWA's rule, of its {event} days",
    "kept": "As chosen before Scenarist was upgraded",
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
    "few_fit": "Only {count:# day} of it can be chosen: the rest have gaps or do not fit its name.",
    "lacks_event": "Its day has no {event}: none that could be chosen has.",
    "other_event": "Every day that could stand for it also has delay from this cause: {event}.",
    "beside_outage": "Every day that fits it is next to a detector outage. Check its warm-up.",
    "unfit": "{date:%Y-%m-%d}, chosen by hand, is not among the days that fit the scenario's name.",
    "replaced": "Its day was {date:%Y-%m-%d}, which had no {event}, so it has been replaced.",
    "intervals_of_periods": "Periods that share their dates are clustered by day, not by interval.",
    "unusual": lambda measure, excess: (
        f"{measure} {abs(excess):.0%} {'above' if excess > 0 else 'below'} the usual"
    ),
    "by_holiday": "the day {side} {holiday}",
    "in_snow": "in snow",
    "in_heavy_rain": "in heavy rain",
}
