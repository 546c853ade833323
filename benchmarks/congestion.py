"""The diagnosis against simulated years' own reruns, its speed, and cbi-plus on I-680.

The method was tuned on seeds below 10000. Times are CPU seconds.
"""

import argparse
import json
import subprocess
import sys
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.measure import REAL_DATA, ROOT, Cost, cpu, print_cost, print_header, print_row
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.assembly.assemble import assemble_roadways
from scenarist.analysis.scenarios.congestion.diagnose import diagnose
from scenarist.analysis.scenarios.congestion.effects import exposures, regress
from scenarist.analysis.scenarios.congestion.screening import screen
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.scope_settings import ScopeSettings
from scenarist.analysis.times import clock
from scenarist.examples.freeway.records import corridor_data
from scenarist.examples.freeway.truth import ALTERNATIVES, AS_IT_WAS, WITHOUT, true_delay
from scenarist.examples.freeway.year import plant_year

I680 = REAL_DATA / "data" / "corridors" / "california_i680" / "detectors.csv.gz"
STATIONS = (8, 12, 16, 24, 32)  # on 16 miles
SHUFFLES = 25  # of each kind, in each year


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=int, default=20)
    parser.add_argument("--seed", type=int, default=10000, help="The first year's.")
    parser.add_argument("--peer", default=sys.executable, help="A Python that has cbi-plus.")
    asked = parser.parse_args()
    if asked.years:
        check_truth(range(asked.seed, asked.seed + asked.years))
    print_header()
    time_a_year(asked.seed)
    time_scopes(asked.seed)
    if I680.exists():
        compare_with_peer(asked.peer)


def studied(data: CorridorData, period: str | None = None) -> Corridor:
    return assemble_roadways(data, ScopeSettings(period=period))[0]


def check_truth(seeds: range) -> None:
    print_header(
        ["Seed", "Stations", "Period", "Stations off", "Incidents", "Weather", *ALTERNATIVES]
    )
    errors, false_alarms = [], []
    for seed in seeds:
        year, stations = plant_year(seed), STATIONS[seed % len(STATIONS)]
        corridor = studied(corridor_data(year, stations))
        found, scope = diagnose(corridor), corridor.scope
        delay = partial(true_delay, year, dates=corridor.dates, start=scope.start, end=scope.end)
        base = delay(AS_IT_WAS).sum()
        last_before = np.searchsorted(corridor.locations["milepost_mi"], year.road.lane_drop_mi) - 1
        row = {"stations": stations, "off": abs(found.bottlenecks["place"].iloc[0] - last_before)}
        cells = []
        for cause in ("incidents", "weather"):
            ours, truth = found.cause_shares[cause], 1 - delay(WITHOUT[cause]).sum() / base
            row[cause] = 100 * abs(ours - truth)
            cells.append(f"{ours:.0%} ({truth:.0%})")
        for name, result in screen(found).items():
            ours, truth = result.change_pct(), 100 * (delay(ALTERNATIVES[name]).sum() / base - 1)
            # Declining, or finding a change where there is none, is wholly wrong.
            error = abs(ours / truth - 1) if truth else float(abs(ours) > 0.01) or np.nan
            row[name] = 100 * (1 if np.isnan(ours) else error)
            cells.append(f"{ours:+.0f}% ({truth:+.0f}%)")
        row["rain_right"] = found.effects.matters("rain") == (year.rain_speed_loss > 0)
        print_row([seed, stations, scope.period, row["off"], *cells])
        errors.append(row)
        false_alarms += shuffled(corridor, np.random.default_rng(seed))
    summarise(pd.DataFrame(errors), pd.DataFrame(false_alarms))


def shuffled(corridor: Corridor, random: np.random.Generator) -> list[dict[str, object]]:
    """Whether each factor is said to matter once its dates are moved. A shift keeps their runs."""
    outcome, events = np.log(corridor.key_profile.mean(axis=1)), exposures(corridor)
    count, rows = len(outcome), []
    for _ in range(SHUFFLES):
        table, _ = regress(random.permutation(outcome), corridor.dates, events)
        rows.append({"moved": "shuffled", **table.set_index("factor")["matters"]})
        moved = {name: np.roll(x, random.integers(20, count - 20)) for name, x in events.items()}
        table, _ = regress(outcome, corridor.dates, moved)
        rows.append({"moved": "shifted", **table.set_index("factor")["matters"][list(events)]})
    return rows


def summarise(errors: pd.DataFrame, false_alarms: pd.DataFrame) -> None:
    years = len(errors)
    print("\nThe truth is in brackets.\n")
    print_header(["Target", "Measured"])
    print_row(["Main bottleneck within one station", f"{(errors['off'] <= 1).sum()} of {years}"])
    for cause in ("incidents", "weather"):
        off = errors[cause]
        within = f"{(off <= 5).sum()} of {years}; mean {off.mean():.1f}, worst {off.max():.1f}"
        print_row([f"Share of delay from {cause} within 5 points", within])
    replayed = errors[list(ALTERNATIVES)]
    each = ", ".join(f"{name} {error:.0f}%" for name, error in replayed.mean().items())
    print_row(["Replayed changes within 20%", f"{replayed.mean().mean():.1f}%: {each}"])
    by_stations = replayed.mean(axis=1).groupby(errors["stations"]).mean()
    print_row(["By stations", ", ".join(f"{n}: {error:.0f}%" for n, error in by_stations.items())])
    print_row(["Rain's yes or no is right", f"{errors['rain_right'].sum()} of {years}"])
    for moved, runs in false_alarms.groupby("moved"):
        rates = runs.drop(columns="moved").astype(float).mean().dropna()
        each = ", ".join(f"{factor} {rate:.1%}" for factor, rate in rates.items())
        print_row([f"Matters in at most 5% of {len(runs)} {moved} runs", each])
    print()


def time_a_year(seed: int) -> None:
    data = corridor_data(plant_year(seed), 50)
    for corridor in (studied(data), studied(data, "00:00-24:00")):
        job, found = f"a year of 50 stations, {corridor.scope.period}", diagnose(corridor)
        print_cost(f"Diagnose {job}", cpu(partial(diagnose, corridor)))
        print_cost(f"Replay five alternatives on {job}", cpu(partial(screen, found)))


def time_scopes(seed: int) -> None:
    """From the tidy tables in memory to each roadway's days, and then to its diagnosis."""
    for stations, ways in ((143, "N"), (143, "NS"), (100, "NS")):
        data = corridor_data(plant_year(seed), stations)
        labels = np.resize(list(ways), stations)  # every other station runs the other way
        data = replace(data, stations=data.stations.assign(direction=labels))
        both = stations == 100
        asked = ScopeSettings(direction="both" if both else None, mileposts="increase")
        held = f"{len(data.detectors) / 1e6:.1f} million readings of {' and '.join(ways)}"
        job = f"{held}, studying {'both' if both else 'the slower'}"
        print_cost(f"A new scope on {job}", cpu(partial(assemble_roadways, data, asked)))
        corridors = assemble_roadways(data, asked)
        print_cost("Diagnose that", cpu(partial(lambda own: list(map(diagnose, own)), corridors)))


def compare_with_peer(python: str) -> None:
    """Both start from the weekdays' 5-minute rows in memory. Ours does the whole diagnosis."""
    rows = pd.read_csv(I680, parse_dates=["timestamp"], dtype={"station": str})
    rows = rows.rename(columns={"timestamp": "time", "milepost": "milepost_mi"})
    blank = corridor_data(plant_year(0, days=2), 2)
    stations = rows.drop_duplicates("station")[["station", "milepost_mi"]]
    data = replace(
        blank,
        detectors=rows.assign(occupancy_pct=np.nan, filled=False),
        stations=blank.stations.iloc[:1].drop(columns=list(stations)).merge(stations, how="cross"),
        **{name: getattr(blank, name).iloc[:0] for name in ("incidents", "weather", "log_spans")},
        detector_minutes=5,
    )
    ours = cpu(lambda: diagnose(studied(data, "00:00-24:00")))
    command = python, "-m", "benchmarks.congestion_peer", str(I680)
    printed = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    peer = json.loads(printed.splitlines()[-1])
    print_cost("Find and rank I-680's queues", ours, "cbi-plus", Cost(peer["seconds"]))
    print()
    print_header(["Rank", "Ours: postmile of the head", "cbi-plus: postmile, period, class"])
    found = diagnose(studied(data)).bottlenecks
    heads = [f"{r.milepost_mi}, {clock(r.onset)}-{clock(r.end)}" for r in found.itertuples()]
    for rank, theirs in enumerate(peer["ranked"][:8]):
        print_row([rank + 1, "".join(heads[rank : rank + 1]), ", ".join(map(str, theirs))])
    active = [row[0] for row in peer["ranked"] if "active" in row[2] and "PM" in row[1]]
    print(f"\nIn the afternoon cbi-plus classes as active bottlenecks: {active}")


if __name__ == "__main__":
    main()
