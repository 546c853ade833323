"""Running SUMO: its processes, and the studies whose stages need them."""
