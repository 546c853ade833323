"""Calibrating a simulation to each representative day.

Every stage after `targets` works from it alone, so that it can be saved and the inputs put away.
A series is one measure at one place, and a day is a position in `Targets.days`.
"""
