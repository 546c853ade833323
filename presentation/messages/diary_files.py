"""Reading the files of a diary survey."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "no_times": "{file} has no times that can be read in {column}, which begins with "
    "{cell!r:.40}. Write them as 07:30, or choose another column.",
    "no_activities": "{file} has no activities: {column} is empty. Choose another column.",
    "no_person": "Skipped {n:# row} with no person.",
    "person_twice": "{file} has different rows for the person {person!r:.40}. Keep one row a "
    "person, or add a column for the household or the diary day.",
    "zone": "In which time zone were the diaries kept?",
    "in_utc": "Its times are in UTC.",
    "time_form": "What are the numbers in the times?",
    "weekdays": "How are the days of the week numbered?",
    "weekdays_unused": "{column} is not used until you say how its days are numbered.",
    "no_slices": "{file} has no columns of time slices. Name them by their times (04:00, 04:15, "
    "...) or number them (t1, t2, ...).",
    "no_sequences": "{file} has no sequences in {column}.",
    "slice_minutes": "How many minutes is a slice?",
    "over_a_day": "{file} cannot have {n:,} slices of {minutes:.20} minutes: a diary is one day "
    "at most. Give each day a row of its own, or correct the length of a slice.",
}
CHOICES = {
    "time_form": {
        "clock": "Clock times (730 is 07:30)",
        **{unit: f"{unit.capitalize()} after midnight" for unit in ("minutes", "hours", "seconds")},
        "days": "Fractions of a day",
        "slots": "Numbers of equal slots of the day",
    },
    "weekdays": {
        **{f"{day.lower()}-{n}": f"{day} is {n}" for day in ("Sunday", "Monday") for n in (0, 1)},
        "unused": "Do not use them",
    },
}
