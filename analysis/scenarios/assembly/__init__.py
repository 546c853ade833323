"""From the tidy tables to a Corridor for each roadway, with an account of every day.

`assemble` runs: roadway, survey (the whole day), calendars, joining (the period), shared_dates.
"""
