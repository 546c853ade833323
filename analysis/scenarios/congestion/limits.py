"""What a diagnosis could not see, as notes."""

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.scenarios.congestion.bottlenecks import LONG_GAP_MI
from scenarist.analysis.scenarios.congestion.contour import Contour
from scenarist.analysis.scenarios.congestion.queues import Queues
from scenarist.analysis.scenarios.corridor import Corridor

_OFTEN = 0.25  # of the days
_FEW_DAYS = 10
_STANDING = 0.25  # of the day's worst delay in queues


def limits_of(
    corridor: Corridor, contour: Contour, queues: Queues, bottlenecks: pd.DataFrame
) -> list[Note]:
    notes, names = [], contour.locations["name"].to_numpy()
    if contour.flow is None:
        notes.append(note("congestion.no_counts"))
    if len(names) == 1:
        notes.append(caution("congestion.one_station"))
    elif not contour.has_lengths:
        notes.append(caution("congestion.no_lengths"))
    else:
        notes += _unseen_ends(bottlenecks)
    if bottlenecks.empty:
        notes.append(note("congestion.no_bottleneck"))
    if len(corridor.dates) < _FEW_DAYS:
        notes.append(caution("congestion.few_days", days=len(corridor.dates)))
    if (doubted := queues.doubted.any(axis=2).mean(axis=0) >= 2 * _OFTEN).any():
        notes.append(note("congestion.slow_alone", stations=tuple(names[doubted])))
    queued = (contour.delay * queues.queued).sum(axis=1)
    standing = (
        queued > _STANDING * np.maximum(queued.max(axis=1), queued.max(axis=1).mean())[:, None]
    )
    if (share := float(standing[:, [0, -1]].any(axis=1).mean())) > _OFTEN:
        notes.append(caution("congestion.queue_outlasts", share=share))
    if corridor.conditions.incident_minutes is None:
        notes.append(note("congestion.no_log"))
    if corridor.conditions.rain is None:
        notes.append(note("congestion.no_weather"))
    return notes


def _unseen_ends(bottlenecks: pd.DataFrame) -> list[Note]:
    notes, cut_off = [], bottlenecks[bottlenecks["tail_beyond_share"] >= _OFTEN]
    if len(cut_off):
        names, share = list(cut_off["name"]), cut_off["tail_beyond_share"].iloc[0]
        notes.append(caution("congestion.tail_beyond", stations=names, share=share))
    for row in bottlenecks.to_dict("records"):
        station, share = row["name"], row["tail_beyond_share"]
        if row["beyond_limit"]:
            notes.append(caution("congestion.head_beyond", station=station))
        elif row["head_gap_mi"] > LONG_GAP_MI:
            notes.append(note("congestion.head_in_gap", station=station, miles=row["head_gap_mi"]))
        if share < _OFTEN and row["tail_gap_mi"] > LONG_GAP_MI:
            notes.append(note("congestion.tail_in_gap", station=station, miles=row["tail_gap_mi"]))
    return notes
