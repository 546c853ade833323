"""Queues, bottlenecks, the default period and the replay."""

from scenarist.presentation.messages import Advised, Messages
from scenarist.presentation.wording import listed

MESSAGES: Messages = {
    "station_speed": "it reads {ratio:.0%} of its neighbours' speed whenever they run freely",
    "station_count": "it counts {ratio:.0%} of its neighbours' traffic all day",
    "period_queue": "The period is {start:clock}-{end:clock}, from before the queue forms until "
    "it has cleared, on nine days in ten.",
    "period_cut": "The period is {start:clock}-{end:clock}. It holds the whole queue on "
    "{share:.0%} of the days. On the others the queue runs into another peak, or beyond the hours "
    "that the data covers.",
    "period_all": "The period is {start:clock}-{end:clock}, which is all that the data covers.",
    "period_no_queue": "The period is {start:clock}-{end:clock}, the heaviest time of day. No "
    "queue recurs at any time.",
    "period_no_speeds": "The period is {start:clock}-{end:clock}, the busiest time of day. "
    "Without speeds, no queue can be seen.",
    "no_speeds": "There are no speeds, so queues, delay and its causes cannot be measured. "
    "Effects are on the count, which a jam lowers just as light demand does.",
    "no_counts": "There are no counts, so delay is per vehicle, and demand, discharge and lost "
    "capacity are unknown.",
    "one_station": "One location shows when a queue stands there, but not where it begins or "
    "ends, nor the demand behind it. Delay is for the road at that location alone.",
    "no_lengths": "The locations have no positions, so the length of a queue and the demand "
    "behind it are unknown, and delay is for a unit of distance.",
    "no_bottleneck": "No queue recurs at any one place in this period.",
    "few_days": "With only {days:# day}, what is usual cannot be told well from what is not.",
    "slow_alone": "A slow spell at {stations:list 8 or} often fails to reach the station just "
    "upstream. Such spells are not taken for queues: the detector may be at fault.",
    "queue_outlasts": Advised(
        "On {share:.0%} of the days a queue stands as the period begins or ends, so some of its "
        "delay is not counted.",
        page="Lengthen the period on Scope.",
        command="Give a longer --period.",
    ),
    "no_log": "There is no incident log, so the jams that incidents caused count as unexplained.",
    "no_weather": "There is no weather data, so its delay counts as recurring or unexplained.",
    "head_beyond": "The queue at {station} reaches the last station, so its bottleneck lies "
    "beyond the corridor.",
    "tail_beyond": lambda stations, share: (
        f"The queue behind {stations[0]} reaches the first station on {share:.0%} of its days"
        + (
            f", and at times so does a queue behind {listed(stations[1:], joiner='or')}"
            if stations[1:]
            else ""
        )
        + ". Its length and delay are understated, and the demand behind it is less sure."
    ),
    "head_in_gap": "The bottleneck after {station} lies somewhere in a long gap between stations.",
    "tail_in_gap": "The queue behind {station} ends somewhere in a long gap between stations.",
    "screening": "These are not benefits to report. Each day's queues are replayed with nobody "
    "changing route or time, and with no bottleneck but those that have shown a queue.",
    "replay_no_speeds": "Without speeds there are no queues to replay.",
    "replay_no_counts": "Without counts, the vehicles in a queue and its discharge are unknown.",
    "replay_one_station": "One location cannot show how many vehicles a queue holds.",
    "replay_no_lengths": "Without the stations' positions, the vehicles in a queue are unknown.",
    "replay_coarse": "Readings {minutes} minutes apart are too coarse to follow a queue.",
    "replay_tail_beyond": "The worst queue runs back past the first station for {share:.0%} of "
    "the time that it stands, so the vehicles in it are unknown.",
    "replay_head_beyond": "The bottleneck lies beyond the last station, so a change to it cannot "
    "be judged from this corridor.",
    "replay_no_bottleneck": "There is no recurring bottleneck to change.",
    "replay_no_drop": "No bottleneck is seen to lose capacity when it breaks down.",
    "replay_no_log": "There is no incident log.",
    "replay_no_weather": "There is no weather data.",
    "no_such_bottleneck": lambda station, stations: (
        f"There is no bottleneck after {station}. "
        + (f"Use {listed(stations, joiner='or')}." if stations else "No queue recurs anywhere.")
    ),
    "size": "The size of {name} must be from {least:g}% to {most:g}%, not {size:g}%.",
}
