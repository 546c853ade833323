"""What can be wrong with a typed time or day of the week."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "not_a_time": "{text!r:.40} is not a time of day. Write it as 07:00.",
    "not_a_range": "The period {text!r:.40} is not two times of day. Write it as 07:00-09:30.",
    "one_half_day": "The period {text!r} gives am or pm for one end only. Give it for both.",
    "empty_range": "The period {text!r} is empty. For the whole day, write 00:00-24:00.",
    "no_weekday": "No day of the week is chosen. Choose at least one.",
    "not_a_weekday": "{text!r:.40} is not a day of the week. Write them as mon,wed or mon-fri.",
    "not_a_day_type": "The days cannot be {text!r:.40}. Use all, weekdays or weekends.",
}
