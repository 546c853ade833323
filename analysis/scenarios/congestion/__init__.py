"""Where a corridor's queues stand, what demand lies behind them, and what causes the delay.

For assembly, on whole-day arrays of day x location x time of day:

    stations.discordant_stations(speed, volume, position_mi)     which to set aside, and why
    period.peak_periods(speed, volume, position_mi, minutes)     the default period first
    queues.free_speeds(speed)                                    for `Corridor.free_mph`

For a study, once for each roadway and period:

    diagnose.diagnose(corridor, weights) -> results.Congestion   a stage; it loads scipy
    balance.balance(corridor, congestion, days)                  quick; demand that adds up
    screening.screen(congestion, sizes, rank)                    quick; each day's response

`results` describes every table and array. It, `screening` and `replay` need only numpy and pandas.
Delay is time beyond that at each location's own free-flow speed, within the period.

The diagnosis runs: contour, weather, queues, blockages, bottlenecks, sections (the replay's model),
causes, impacts. `effects` stands apart, and works on volumes alone too.
"""
