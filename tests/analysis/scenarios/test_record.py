from types import SimpleNamespace

from scenarist.analysis.progress import silent
from scenarist.analysis.scenarios.day_curve import trace_curve
from scenarist.analysis.scenarios.fidelity import measure_fidelity
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.selecting import select

from tests.analysis.scenarios.made import Run, corridor, readings


def test_days_are_chosen_and_checked_from_the_record_alone():
    settings = {"day_rule": "balanced", "clustering": {"methods": ["ward"], "k_max": 3}}
    run = Run(corridor(detectors=readings(noise=0.1)), settings)
    names = [name for name in vars(DayRecord) if not name.startswith("_")]
    record = SimpleNamespace(**{name: getattr(run.corridor, name) for name in names})
    selection = select(
        record, run.observations, run.comparison, run.settings.choice, "balanced", ()
    )
    assert list(measure_fidelity(record, selection).in_use.days) == list(run.fidelity.in_use.days)
    assert trace_curve(record, selection, silent).points.equals(run.day_curve.points)
