"""A simulated freeway whose every day can be run again, so that the truth is known.

year = plant_year(seed, days=365)      # year.py: the road, its demand, incidents and rain
data = corridor_data(year, stations)   # records.py: what an agency would have recorded
true_delay(year, Rerun(...), dates)    # truth.py: the same days under other conditions
"""
