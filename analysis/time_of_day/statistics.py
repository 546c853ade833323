"""Figures on a schedule's periods, and on the K-means rule at each k."""

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.criteria import cubic_clustering_criterion, pseudo_f
from scenarist.analysis.clustering.pca import principal_variances
from scenarist.analysis.time_of_day.plan import GroupPlan, WeekPlan, gain
from scenarist.analysis.time_of_day.schedule import end_text, lengths, period_means, profile_sse
from scenarist.analysis.times import clock


def period_table(group: GroupPlan, interval: int) -> pd.DataFrame:
    """A period that runs past midnight ends earlier than it starts."""
    schedule, total = group.schedule, group.demand.profile.sum(axis=1) * 60 / interval
    starts, spans = np.array(schedule) * interval, lengths(schedule, len(total)) * interval
    peaks = np.maximum.reduceat(np.roll(total, -schedule[0]), np.subtract(schedule, schedule[0]))
    return pd.DataFrame(
        {
            "start": [clock(start) for start in starts],
            "end": [end_text(end) for end in starts + spans],
            "plan": group.plans + 1,
            "minutes": spans,
            "mean_vph": period_means(total[:, None], schedule)[:, 0],
            "peak_vph": peaks,
        }
    )


def sweep_table(plan: WeekPlan, group: GroupPlan) -> pd.DataFrame:
    """The K-means rule at each k."""
    days, fits = group.demand.days, group.choice.fits
    profile, rows = days.profile, []
    eigenvalues = principal_variances(profile)
    for states in fits.sweep:
        k, exact = states.k, fits.exact[len(states.schedule)]
        within = sum(profile_sse(profile[states.labels == state], (0,)) for state in range(k))
        explained = gain(eigenvalues.sum() * len(profile), within)
        rows.append(
            {
                "k": k,
                "silhouette": states.silhouette,
                "r_squared": explained,
                "pseudo_f": pseudo_f(explained, len(profile), k),
                "ccc": cubic_clustering_criterion(explained, eigenvalues, len(profile), k),
                "periods": len(states.schedule),
                "boundaries": plan.times(states.schedule),
                "rmse": days.rmse(states.schedule),
                "exact_gain": gain(days.sse(states.schedule), days.sse(exact)),
            }
        )
    return pd.DataFrame(rows)
