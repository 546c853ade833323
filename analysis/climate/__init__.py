"""Pavement climate zones: weather stations grouped by their annual climate.

    reading   each file as a table of stations, or of stations and years
    records   those tables joined
    selection the parameters and stations to use, with estimates for what they lack
    matrix    a row of z-scores per station, with an account of what was left out
    tree      the average-link tree, its statistics, and the suggested number of zones
    zoning    the zones by the chosen method, and by its rivals
    lookup    the zone of a new site; quick

Values are held in metric units, as LTPP gives them.
"""
