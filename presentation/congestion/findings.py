"""What the diagnosis found, in sentences, and the lines that the command prints."""

from scenarist.analysis.scenarios.congestion.balance import link_table
from scenarist.analysis.scenarios.congestion.screening import Screened
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.corridor_study import CorridorStudy
from scenarist.analysis.times import clock
from scenarist.analysis.units import distance_unit
from scenarist.presentation.congestion.terms import (
    ALTERNATIVES,
    delay_format,
    delay_unit,
    place_name,
    title_of,
)
from scenarist.presentation.messages import Reader, sentences, worded
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.wording import capitalised, counted, listed, lowered

# Those that shift demand against capacity on every day, which drivers learn of and respond to.
_DAILY = ("wider_bottleneck", "ramp_metering", "growth")
_NOTICED_PCT = 20


def bottleneck_finding(study: CorridorStudy, rank: int = 0) -> str:
    corridor, congestion, system = study.corridor, study.congestion, study.settings.units
    if congestion.grid is None:
        return "Without speeds, no queue can be seen."
    if congestion.bottlenecks.empty:
        return f"No queue recurs in {corridor.scope.period}."
    row, unit = congestion.bottlenecks.iloc[rank], distance_unit(system)
    place = place_name(corridor.locations, row["place"], system)
    stands = f"from {clock(row['onset'])} to {clock(row['end'])} on {row['days_share']:.0%} of days"
    if len(congestion.grid.places) == 1:
        return f"A queue stands at {place} {stands}."
    if row["queue_mi"] > 0:
        least = "at least " * int(row["tail_beyond_share"] >= 0.5 or row["beyond_limit"])
        stands += f" and is {least}{row['queue_mi'] * unit.factor:.1f} {unit.label} long"
    which = "Another bottleneck" if rank else "The main bottleneck"
    where = "lies beyond the corridor, past" if row["beyond_limit"] else "is just after"
    return f"{which} {where} {place}: its queue stands {stands}."


def cause_finding(study: CorridorStudy) -> str:
    congestion = study.congestion
    if not (delay := congestion.mean_delays.sum()):
        return ""
    unit, shares = delay_unit(congestion, study.settings.units), congestion.cause_shares
    parts = (
        f"{share:.0%} {title_of(cause).lower()}"
        for cause, share in shares[shares >= 0.005].sort_values(ascending=False).items()
    )
    amount = format(delay * unit.factor, delay_format(congestion))
    return f"The average day has {amount} {unit.label} of delay: {listed(parts)}."


def effects_finding(study: CorridorStudy) -> str:
    effects = study.congestion.effects
    table, measure = (
        effects.table,
        "Travel time" if effects.measure == "travel_time" else "The count",
    )
    judged = table[table["effect_pct"].notna()]
    if judged.empty:
        return "There are too few days to tell what matters."
    yes, no = (
        [title_of(factor).lower() for factor in judged.loc[judged["matters"] == shown, "factor"]]
        for shown in (True, False)
    )
    if not yes:
        days = counted(len(study.corridor.dates), "day")
        return f"These {days} do not show that {lowered(measure)} depends on {listed(no, 8, 'or')}."
    rest = f" No effect of {listed(no, joiner='or')} is shown." if no else ""
    return f"{measure} depends on {listed(yes)}.{rest}"


def impacts_finding(study: CorridorStudy) -> str:
    impacts = study.congestion.impacts
    logged = impacts[impacts["cause"] == "incidents"].groupby("event")["seen"].any()
    jams = int((impacts["cause"] == "unexplained").sum())
    unexplained = f"{counted(jams, 'jam is', 'jams are') if jams else 'No jam is'} unexplained."
    if study.corridor.conditions.incident_minutes is None:
        return f"There is no incident log. {unexplained}"
    return (
        f"An impact in the period is seen for {logged.sum():,} of "
        f"{counted(len(logged), 'logged incident')}. {unexplained}"
    )


def screening_finding(result: Screened, study: CorridorStudy, reader: Reader = "page") -> str:
    """Such as: Clearing incidents 30% sooner would save 7% of delay."""
    doing = ALTERNATIVES[result.alternative][0].format(result.size_pct)
    if result.declined:
        return f"Not screened. {worded(result.declined, reader)}"
    change = result.change_pct(study.day_weights)
    if abs(change) < 0.05:
        return f"{doing} would not change the delay."
    amount = f"{abs(change):.0f}%" if abs(change) >= 0.95 else "under 1%"
    effect = f"{doing} would {f'save {amount} of' if change < 0 else f'add {amount} to'} delay"
    if result.alternative not in _DAILY or abs(change) < _NOTICED_PCT:
        return f"{effect}."
    response = "A shorter queue draws traffic" if change < 0 else "Drivers avoid a longer queue"
    return f"{effect} only if nobody changed route or time. {response}, so expect less."


def balance_finding(corridor: Corridor) -> str:
    links = link_table(corridor)
    failing = int((links["finding"] != "balances").sum())
    words = (
        f"Counts fail to balance on {failing:,} of {counted(len(links), 'link')} between stations."
    )
    if not failing:
        words = "Counts balance between every two stations."
    return words + " No ramp is counted, so a difference may be a ramp's." * (
        corridor.ramps is None
    )


def route_findings(study: CorridorStudy) -> list[str]:
    return [
        f"“{route.name}” takes {study.day_weights @ route.travel_time.mean(axis=1):.1f} min, and "
        f"{(study.day_weights @ route.travel_time).max():.1f} at the average day's worst."
        for route in study.corridor.routes
    ]


def congestion_summary(study: CorridorStudy) -> list[str]:
    lines = []
    for one in (roadways := study.roadways()):
        corridor, congestion = one.corridor, one.congestion
        notes = (note for note in congestion.notes if note.code != "congestion.no_bottleneck")
        said = sentences(notes, "command")
        if corridor is not roadways[0].corridor:  # the first one's notes open the summary
            own = (note for note in corridor.notes if note not in roadways[0].corridor.notes)
            said += sentences(own, "command")
        screened = [
            f"{title_of(name)}: {screening_finding(result, one, 'command')}"
            for name, result in one.screened.items()
        ]
        if congestion.no_replay:
            screened = [f"No alternative is replayed. {worded(congestion.no_replay, 'command')}"]
        lines += [
            f"{capitalised(roadway_name(corridor.scope.roadway))}:" * (len(roadways) > 1),
            *(
                bottleneck_finding(one, rank)
                for rank in range(len(congestion.bottlenecks[:3]) or 1)
            ),
            cause_finding(one),
            impacts_finding(one) if len(congestion.impacts) else "",
            effects_finding(one),
            balance_finding(corridor) if corridor.ramps else "",
            *route_findings(one),
            *(f"  {sentence}" for sentence in said),
            *(
                ["Screening, to choose what to simulate (these are not benefits to report):"]
                * (congestion.no_replay is None)
            ),
            *(f"  {sentence}" for sentence in screened),
        ]
    return [line for line in lines if line]
