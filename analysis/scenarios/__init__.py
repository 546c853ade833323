"""Operational scenarios and their representative days. `study.py` has the stages in order.

A day is a position in `Corridor.dates`, and a location is a position in `Corridor.locations`.
A `Corridor` is one roadway in one period. Days are scored, chosen and checked from a `DayRecord`
and the `Observations` alone, and a `Selection` holds nothing that belongs to one roadway.
"""
