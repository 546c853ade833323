"""The diagnosis and the roadways, from files to the command's tables."""

import pandas as pd
import pytest

import scenarist as api
from scenarist.examples.scenarios import write_example
from tests.analysis.scenarios.made import readings

QUICK = "--no-documents", "--method", "kmeans", "-k", 3


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    write_example(folder, seed=0, days=42, stations=8)
    return folder


def test_the_flags_reach_the_files_and_the_settings_repeat_them(scenarist, files, tmp_path):
    flags = "--size", "faster-clearance=50%", "--extent", "S02..", "--route", "Inbound=S03..S07"
    finished = scenarist("select", files, *QUICK, *flags, "--out", tmp_path)
    assert (
        "The main bottleneck is just after S0" in finished.out and "“Inbound” takes" in finished.out
    )
    again = api.select(settings=tmp_path / "settings.toml", documents=False)
    for name in ("bottlenecks", "causes", "effects", "screening", "impacts", "demand", "routes"):
        written = pd.read_csv(tmp_path / f"{name}.csv").select_dtypes("number").dropna(axis=1)
        assert getattr(again, name)[list(written)].to_numpy() == pytest.approx(written.to_numpy())
    screening = again.screening.set_index("alternative")
    assert screening.loc["faster_clearance", "size_pct"] == 50
    assert screening.loc["growth", ["change_pct", "chosen_change_pct"]].min() > 0
    assert "S01" not in set(again.demand["station"])
    assert set(again.impacts["impact"]) == {"seen", "none seen"}
    assert {"whole_day", "contour", "demand", "causes", "effects"} <= set(again.charts)


@pytest.mark.parametrize(
    ("flag", "value", "words"),
    [
        ("--size", "growth=500", "screening.growth"),
        ("--size", "grwth=5", "screening.growth"),
        ("--extent", "S01-S04", "FIRST..LAST"),
        ("--extent", "S01..S99", "S99"),
        ("--route", "Trip=S01..S01", "route Trip"),
        ("--widen", "S01", "no bottleneck after S01"),
    ],
)
def test_a_flag_that_does_not_fit_is_refused(scenarist, files, tmp_path, flag, value, words):
    finished = scenarist("select", files, *QUICK, flag, value, "--out", tmp_path / "out")
    assert finished.code == 2 and words in finished.err
    assert not (tmp_path / "out").exists()


def test_both_directions_with_ramps_and_trucks_from_one_table():
    places = pd.DataFrame(
        [
            ("A", "N", 1.0, "mainline", 10),
            ("R", "N", 1.5, "on-ramp", 2),
            ("B", "N", 2.0, "mainline", 13),
            ("C", "S", 2.0, "mainline", 8),
            ("D", "S", 1.0, "mainline", 8),
        ],
        columns=["station", "direction", "milepost", "type", "level"],
    )
    table = readings(places["station"], 21, noise=0.03).merge(places)
    table["volume"] = (table["volume"] * table.pop("level")).round()
    table["trucks"] = (table["volume"] / 10).round()
    asked = {"direction": "both", "period": "07:00-09:00", "method": "kmeans", "k": 2}
    result = api.select(table, documents=False, **asked)
    findings = result.balance.set_index("roadway")["finding"]
    assert findings.to_dict() == {"N": "spread", "S": "balances"}
    counts = result.balanced_counts.query("roadway == 'N'")
    parts = counts[["count", "held_back", "adjustment"]].sum(axis=1)
    assert parts.to_numpy() == pytest.approx(counts["balanced"].to_numpy(), abs=0.01)
    flows = counts.query("kind != 'uncounted'").pivot(index=["date", "time"], columns="location")
    assert flows["balanced"].eval("A + R - B").abs().max() < 0.01
    assert result.demand["truck_pct"].mean() == pytest.approx(10, abs=0.1)
