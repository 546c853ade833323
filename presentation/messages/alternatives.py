"""What an alternative's output lacks, and how it was measured."""

from scenarist.presentation.messages import Messages
from scenarist.presentation.wording import counted, listed


def _no_seed(day: str, seeds: list[str], n: int, most: int) -> str:
    if any(seeds):
        return f"{day} lacks seed{'s' * (len(seeds) > 1)} {listed(seeds)}"
    return f"{day} has {counted(n, 'seed')}, where another day has {most}"


MESSAGES: Messages = {
    "unknown": "No alternative is called {name!r}. The output has {names:list}.",
    "no_day": "{day} has not been run",
    "no_seed": _no_seed,
    "gaps": lambda day, seed, series: (
        f"{f'seed {seed}' if seed else 'the run'} of {day} lacks values of {listed(series, 3)}"
    ),
    "waiting_counted": "Delay includes the time that vehicles waited to enter the model.",
    "delay_from_time": "Not every alternative gives each station's count and speed, so delay is "
    "the corridor's time beyond free flow, times the mean count.",
    "no_delay": "Delay in vehicle-hours, and so money, needs counts and speeds or travel times, "
    "from the study and from every alternative.",
}
