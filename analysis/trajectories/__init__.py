"""Trajectory clustering: fixes -> trips -> clusters.

    reading, cleaning    files to fixes; fixes to trips
    whole_trips/         OPTICS on destinations, origins and routes, round by round
    traclus/             corridors that parts of trips share
    together/            trips that move together at the same time
    clustering           runs the chosen method

`settings`, `tracks` and `results` are light enough for a web worker.
"""
