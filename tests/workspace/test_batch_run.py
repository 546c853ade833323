"""What a batch's worker reads again, and what it does not."""

from scenarist.analysis.readers import read_corridor
from scenarist.workspace.batch_run import BatchRun
from scenarist.workspace.kinds import kind_named

PERIODS = 'files = ["in"]\n[scope]\nperiod = "07:00-09:00"\n[other_periods."16:00-18:00"]\n'


def test_files_are_read_once_for_every_period_and_again_when_they_change(tmp_path, monkeypatch):
    readings, read = [], read_corridor.read_corridor
    monkeypatch.setattr(read_corridor, "read_corridor", lambda *a: readings.append(a) or read(*a))
    (tmp_path / "in").mkdir()
    (scratch := tmp_path / "scratch").mkdir()

    def run(name, seed, settings):
        kind_named("scenarios").example.write(tmp_path / "in", seed=seed, days=30, stations=6)
        (path := tmp_path / f"{name}.toml").write_text(settings, encoding="utf-8")
        outcome = BatchRun(path, tmp_path / name, scratch, documents=False, again=False)()
        return outcome.status, len(readings)

    assert run("both", 0, PERIODS) == ("done", 1)
    assert run("other", 0, PERIODS.replace("07:00", "06:30")) == ("done", 1)
    assert run("both", 0, PERIODS) == ("skipped", 1)
    assert run("both", 1, PERIODS) == ("done", 2)
