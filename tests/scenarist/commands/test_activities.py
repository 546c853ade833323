import json

import docx
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from scenarist.examples.activities import write_example

QUICK = ("--max-k", 4, "--no-documents")


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    folder = tmp_path_factory.mktemp("survey")
    write_example(folder, seed=1, stations=150)
    return folder


def read(path):
    return pd.read_csv(path, dtype={"person": str})


def test_a_run_writes_memberships_a_report_and_settings_that_repeat_it(scenarist, survey, tmp_path):
    new = tmp_path / "new.csv"
    new.write_text("id,age,employment\n0970,9,Student\n=1+1,80,Retired\n", encoding="utf-8")
    first, second = tmp_path / "first", tmp_path / "second"
    flags = ("-k", 3, "--max-k", 3, "--gap-open", 8, "--gap-extend", 3, "--new-persons", new)
    done = scenarist("activities", survey, *flags, "--out", first)
    assert (done.code, done.err) == (0, "")
    assert "has 150 diaries" in done.out and "96 slices of 15 minutes" in done.out

    table = read(first / "memberships.csv")
    assert list(table)[:5] == ["person", "cluster", *(f"membership_{c}" for c in (1, 2, 3))]
    shares = table.filter(like="membership_").to_numpy()
    assert shares.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert (table["cluster"] == shares.argmax(axis=1) + 1).all()
    assert (
        read(first / "clusters.csv")["diaries"].tolist() == table.groupby("cluster").size().tolist()
    )
    time_use = read(first / "time_use.csv").groupby(["cluster", "time"])["share"].sum()
    assert time_use.to_numpy() == pytest.approx(1, abs=1e-4)
    assert read(first / "predicted_memberships.csv")["person"].tolist() == ["0970", "'=1+1"]

    report = docx.Document(first / "report.docx")
    text = "\n".join(paragraph.text for paragraph in report.paragraphs)
    assert "simulated data" in text
    assert "a gap costs 8 for its first place and 3" in text
    assert all(name in text for name in read(first / "clusters.csv")["name"])

    again = ("--settings", first / "settings.toml", "--out", second, "--no-documents")
    assert scenarist("activities", *again).code == 0
    for path in first.glob("*.csv"):
        assert (second / path.name).read_bytes() == path.read_bytes(), path.name


def test_a_k_beyond_the_usual_range_is_reached(scenarist, survey, tmp_path):
    assert scenarist("activities", survey, "-k", 9, *QUICK, "--out", tmp_path).code == 0
    assert read(tmp_path / "memberships.csv")["cluster"].nunique() == 9


def test_an_example_of_several_days_has_a_row_for_each(scenarist, tmp_path):
    scenarist("example", "activities", "--stations", 30, "--days", 7, "--out", tmp_path / "in")
    done = scenarist("activities", tmp_path / "in", "--days", "weekend", *QUICK, "--out", tmp_path)
    assert done.code == 0
    days = pd.to_datetime(read(tmp_path / "memberships.csv")["day"])
    assert (len(days), set(days.dt.day_name())) == (60, {"Saturday", "Sunday"})


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--gap-open", -1), "gap_open cannot be -1"),
        (("-k", 1), "k cannot be 1"),
        (("--day-start", "dawn"), "is not a time of day"),
        (("--slice-minutes", 7), "Use 5, 10, 15"),
        (("--exponent", 5, "-k", 4), "collapse"),
    ],
)
def test_bad_flags_exit_with_one_message_and_no_output(scenarist, survey, tmp_path, flags, words):
    done = scenarist("activities", survey, *flags, *QUICK, "--out", tmp_path / "out")
    assert done.code == 2
    assert words in done.err
    assert not (tmp_path / "out").exists()


def test_real_weekday_diaries_fall_into_the_clusters_that_r_finds(scenarist, shared, tmp_path):
    diaries = shared / "reference" / "alignment" / "input.csv"
    assert scenarist("activities", diaries, "-k", 4, *QUICK, "--out", tmp_path).code == 0
    cases = json.loads((shared / "reference" / "fanny" / "expected.json").read_text("utf-8"))
    expected = {case["k"]: case for case in cases["alignment"] if case["memb_exp"] == 1.2}
    clusters = read(tmp_path / "memberships.csv")["cluster"]
    assert adjusted_rand_score(clusters, expected[4]["labels"]) == 1
    for row in read(tmp_path / "scores.csv").itertuples():
        theirs = [expected[row.k][name] for name in ("objective", "dunn", "avg_silhouette")]
        assert [row.objective, row.dunn, row.silhouette] == pytest.approx(theirs, abs=1e-4)


def test_the_multi_year_time_use_survey_is_read_with_its_weights(scenarist, shared, tmp_path):
    folder = shared / "cases" / "reading" / "atus_multi"
    assert scenarist("activities", *folder.iterdir(), "-k", 2, *QUICK, "--out", tmp_path).code == 0
    assert read(tmp_path / "clusters.csv")["share"].tolist() == pytest.approx([0.9, 0.1])
