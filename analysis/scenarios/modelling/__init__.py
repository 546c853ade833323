"""A roadway's representative days as simulation models: built, fitted, and run under schemes.

    surveying.survey(corridor, congestion, targets) -> RoadSurvey    what the study knows
    building.first_model(survey, day) -> DayModel                before any run
    fitting.fit_days(survey, targets, engine, ...)               a few runs, each aimed by the last
    schemes.changed(model, scheme)                               an alternative, or the design year
    breakdowns.broken_down(model, run, ...)                      when its bottlenecks then fail

The simulator is SUMO. It is handed in as an `Engine`: `exports.simulators.model` writes its files,
and `workspace.sumo` runs it.
"""
