"""Each alternative against the base, by scenario and for the year.

`performance` gives each run's figures and `cases` gathers them. `outcomes` weighs them and sets
them against the base's with `intervals`, and `money` values the change in delay.
"""
