"""Time-of-day signal plans."""

from scenarist.presentation.messages import Advised, Messages
from scenarist.presentation.time_of_day.names import group_name
from scenarist.presentation.wording import counted

MESSAGES: Messages = {
    "day_twice": "{day} is in two day groups. Put it in one.",
    "no_time": "No time of day is given. Write the times as 07:00,19:00.",
    "no_volumes": Advised(
        "{files:list 3}: there are no traffic volumes. Add detector counts by time of day, or",
        page="choose the volume column on the Data step.",
        command="name the volume column with --column volume=NAME.",
    ),
    "too_coarse": "{files:list 3}: the counts are {minutes:,} minutes apart, which cannot place a "
    "boundary. Export them by 15 minutes or by the hour.",
    "no_whole_day": "{files:list 3}: no detector has a whole day of traffic; the fullest has "
    "{fullest} of {of} intervals. Add counts that run from midnight to midnight.",
    "no_day_chosen": "The chosen detectors have no complete day on the chosen dates. The counts "
    "run from {first:%Y-%m-%d} to {last:%Y-%m-%d}. Widen the choice.",
    "idle_detectors": "Left out, with no complete day: {n:# detector} ({names:list 5}).",
    "absent_days": "There is no complete {days:list or} to fit a schedule to.",
    "empty_groups": "{why} Choose another day group.",
    "no_detector": "There is no detector {pattern!r:.40}. The files have {ids:list 6}. A * stands "
    "for any characters.",
    "holidays": "Left out: {n:# public holiday}.",
    "no_direction": Advised(
        "The files give no direction for any detector.",
        page="Choose the direction column on the Data step, or fit to approaches, which keeps "
        "every detector apart.",
        command="Name its column with --column direction=NAME, or use --basis approach, which "
        "keeps every detector apart.",
    ),
    "too_many_periods": Advised(
        "{n} periods of at least {minutes} minutes do not fit in a day, which has room for {most}.",
        "Ask for {most} or fewer, or lower the minimum length.",
    ),
    "brief_plan": "Plan {plan} runs for only {minutes} minutes from {start:clock} on {day}s: the "
    "periods around midnight have no time to spare.",
    "moved_on": "The schedule had changed, so that boundary was not moved. Press again.",
    "rounded": "{times} is rounded to the counts' {minutes}-minute intervals.",
    "unused_boundaries": "Your boundaries for {key} are not used: the day groups are {groups}.",
    "short_period": lambda days, minutes, least: (
        f"{group_name(days)}: a period of {minutes} minutes is under the minimum of {least}."
    ),
    "fewer_periods": lambda days, found, asked: (
        f"{group_name(days)}: the K-means rule gives {counted(found, 'period')} at most, "
        f"not {asked}."
    ),
    "flat_profile": lambda days, k: (
        f"{group_name(days)}: the profile has too few different volumes for k = {k}."
    ),
}
