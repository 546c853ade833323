"""`scenarist cluster`, from a file to its outputs."""

import docx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import scenarist as library
from scenarist.examples.table import simulate_days

QUICK = ("--method", "kprototypes", "-k", 2)


@pytest.fixture
def cluster(scenarist, tmp_path):
    """Runs the command on a table or on text, and reads what it wrote as text."""

    def run(table, *flags):
        path, out = tmp_path / "days.csv", tmp_path / "out"
        text = table if isinstance(table, str) else table.to_csv(index=False)
        path.write_text(text, encoding="utf-8")
        finished = scenarist("cluster", path, "--out", out, *flags)
        for written in out.glob("*.csv"):
            setattr(finished, written.stem, pd.read_csv(written, dtype=str, keep_default_na=False))
        return finished

    return run


def two_groups(rows=24, **more):
    speeds = [60.5 + row / 10 - 40 * (row % 3 == 0) for row in range(rows)]
    return pd.DataFrame({**more, "speed": speeds, "flow": [round(s * 20) for s in speeds]})


def test_the_examples_kinds_of_day_are_recovered_and_the_run_repeats(cluster, scenarist, tmp_path):
    table, kinds = simulate_days(seed=0)
    run = cluster(table, "--documents")
    assert run.labels["Date"].tolist() == table["Date"].dt.strftime("%Y-%m-%d").tolist()
    assert (
        adjusted_rand_score(run.labels["cluster"].astype(int).to_numpy(), pd.factorize(kinds)[0])
        > 0.85
    )
    assert len(run.methods) == 11 * 19 and run.methods["chosen"].tolist().count("1") == 1
    assert list(run.methods)[:6] == [
        "method",
        "k",
        "wss",
        "silhouette",
        "connectivity",
        "largest_share",
    ]
    report = "\n".join(p.text for p in docx.Document(tmp_path / "out/report.docx").paragraphs)
    assert "4 clusters cover 260 rows" in report and "adjusted Rand" in report

    again = tmp_path / "again"
    assert (
        scenarist("cluster", "--settings", tmp_path / "out/settings.toml", "--out", again).code == 0
    )
    for name in ("labels.csv", "methods.csv"):
        assert (again / name).read_bytes() == (tmp_path / "out" / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("station", [f"{970 + row:04d}" for row in range(24)]),
        ("TripID", [row * 7 % 5 + 100 for row in range(24)]),
        ("n", range(1, 25)),
        ("when", [f"{row + 1}/01/2024" for row in range(24)]),
        ("day", [20240101 + row for row in range(24)]),
        ("Date", [45300 + row for row in range(24)]),
        ("slot", [f"{7 + row % 2}:15" for row in range(24)]),
        ("label", [f"<b>00{row}</b>" for row in range(24)]),
    ],
)
def test_ids_and_dates_are_kept_as_typed_and_not_clustered(cluster, name, values):
    run = cluster(two_groups(**{name: values}), *QUICK)
    assert run.labels[name].tolist() == list(map(str, values))
    assert list(run.centres)[5:] == ["speed", "flow"] and f"Not clustered: {name}" in run.out
    assert run.labels["cluster"].tolist() == ["2", "1", "1"] * 8


def test_measures_that_look_like_ids_are_clustered(cluster):
    table = two_groups(volume=[10 + 3 * row for row in range(24)], buffer_index=range(24))
    assert list(cluster(table, *QUICK).centres)[5:] == list(table)


def test_a_formula_stays_text(cluster):
    run = cluster(two_groups(site=["=SUM(A1)", *(f"s{row}" for row in range(23))]), *QUICK)
    assert run.labels["site"][0] == "'=SUM(A1)"


def test_centres_come_under_their_own_names(cluster):
    run = cluster("kind,size\na,1\na,2\nb,9\nb,10\n", *QUICK)
    assert run.centres[["kind", "size"]].to_numpy().tolist() == [["a", "1.5"], ["b", "9.5"]]
    assert len(run.methods) == 1


def test_a_blank_category_runs_and_is_explained(cluster):
    run = cluster("x,c\n1,a\n2,\n3,b\n4,a\n")
    assert len(run.labels) == 4 and "Blank categories (c)" in run.out and "x" in run.centres


def test_a_row_with_no_values_keeps_its_line(cluster):
    run = cluster("id,x,y\na,1,1\nb,,\nc,2,1\nd,9,8\ne,9,9\n", *QUICK)
    assert run.labels["cluster"].tolist() == ["1", "", "1", "2", "2"]


@pytest.mark.parametrize("blank", [",", "", " , ", "x,y"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_blank_row_shifts_no_later_line(cluster, blank, ending):
    lines = ["x,y", "1,1", blank, "2,-1.5", "9,8", blank, blank, "9,9", "", ""]
    run = cluster(ending.join(lines), *QUICK)
    assert list(run.labels) == ["row", "cluster", "cluster_name", "most_typical", "x", "y"]
    assert run.labels["cluster"].tolist() == ["1", "", "1", "2", "", "", "2"]
    assert run.labels["y"].tolist() == ["1", "", "-1.5", "8", "", "", "9"]
    assert run.labels["row"].tolist() == list("1234567")


@pytest.mark.parametrize("form", ["frame", "xlsx"])
def test_labels_line_up_with_the_table_that_was_given(tmp_path, form):
    table = two_groups(cluster=["a", "b"] * 12).reindex([*range(5), -1, *range(5, 24)])
    table.to_excel(tmp_path / "days.xlsx", index=False)
    given = table if form == "frame" else tmp_path / "days.xlsx"
    labels = library.cluster(given, method="ward", k=2).labels
    assert labels["cluster"].isna().tolist() == table["speed"].isna().tolist()
    assert labels["speed"].to_numpy() == pytest.approx(table["speed"].to_numpy(), nan_ok=True)
    assert labels["cluster_input"].dropna().tolist() == ["a", "b"] * 12


def test_flags_set_each_columns_use(cluster):
    table = two_groups(lanes=[0, 1, 2, 2] * 6, level=["High", "low", "Medium", "LOW"] * 6)
    flags = ("--categorical", "Lanes", "--ordered", "level", "--ignore", "speed,flow")
    run = cluster(table, *flags, "--weight", "lanes=3", "--method", "ward", "-k", 4)
    assert run.centres[["lanes", "level"]].to_numpy().tolist() == [
        ["0", "High"],
        ["1", "low"],
        ["2", "Medium"],
        ["2", "low"],
    ]


def test_a_stray_word_among_numbers_is_missing_and_reported(cluster):
    table = two_groups().astype(object)
    table.loc[3, "flow"] = "broken"
    run = cluster(table, *QUICK)
    assert "'broken'" in run.out and run.labels["cluster"].tolist() == ["2", "1", "1"] * 8


def test_a_unit_after_every_number_is_dropped(cluster):
    table = two_groups()
    plain = cluster(table, *QUICK)
    table["flow"] = table["flow"].astype(str) + " veh/h"
    assert cluster(table, *QUICK).centres.equals(plain.centres)


def test_a_european_export_gives_the_same_labels(cluster):
    table = simulate_days(seed=1, days=60)[0]
    plain = cluster(table, *QUICK)
    european = cluster("Morning peak\n\n" + table.to_csv(index=False, sep=";", decimal=","), *QUICK)
    assert european.labels.equals(plain.labels) and european.methods.equals(plain.methods)


def test_files_with_the_same_columns_are_stacked_and_others_refused(cluster, tmp_path):
    other = tmp_path / "more.csv"
    two_groups(6)[["flow", "speed"]].rename(columns=str.upper).to_csv(other, index=False)
    assert cluster(two_groups(), other, *QUICK).labels["cluster"].tolist() == ["2", "1", "1"] * 10
    two_groups(6, rain=0).to_csv(other, index=False)
    assert "more.csv does not have the columns of days.csv" in cluster(two_groups(), other).err


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("x,c\n" + "1,a\n2,b\n3,c\n" * 4, ("-k", 5), "days.csv: There are only 3 distinct rows"),
        ("x,c\n1,a\n2,b\n3,a\n", ("--categorical", "z"), "days.csv has no column called 'z'"),
        ("x,c\n1,a\n2,b\n3,a\n", ("--numeric", "c"), "cannot be used as a number"),
        ("x,c\n1,a\n2,b\n3,a\n", ("-k", 21), "from 2 to 20"),
        ("b,c\nu,a\nu,b\nv,a\n", ("--method", "kmeans"), "K-means does not suit"),
        ("x,c\n1,a\n2,b\n3,a\n", ("--weight", "x=-1"), "columns.weights.x"),
        ("x,y\n1,2\n", (), "at least 2 rows"),
        ("x,y\n1,2\n1,2\n", (), "no column in use varies"),
        ("id,date\na,2024-01-01\nb,2024-01-02\n", (), "days.csv has no column to cluster"),
    ],
)
def test_bad_input_gets_one_message_and_no_output(cluster, tmp_path, text, flags, cause):
    run = cluster(text, *flags)
    assert run.code == 2 and cause in run.err and not (tmp_path / "out").exists()


@pytest.mark.parametrize("k", [8, 14, 20])
def test_no_two_clusters_have_one_name(cluster, k):
    run = cluster(simulate_days(seed=2)[0], "--method", "kprototypes", "-k", k)
    assert run.centres["cluster_name"].str.partition(" ")[2].is_unique


def test_namesakes_are_named_by_what_parts_them(cluster):
    table = pd.DataFrame({"flow": [0, 0, 0, 0, 10, 10, 14, 14] * 2})
    run = cluster(table, "--method", "ward", "-k", 3)
    names = run.centres.set_index("flow")["cluster_name"].str[3:].to_dict()
    assert names == {"0": "Low flow", "10": "High flow (about 10)", "14": "High flow (about 14)"}


def test_saved_choices_for_columns_that_are_gone_stop_nothing(cluster, tmp_path):
    settings = tmp_path / "old.toml"
    said = 'study = "table"\n[columns]\nid = "day"\nweights = { rain = 2 }\n'
    settings.write_text(said, encoding="utf-8")
    run = cluster(two_groups(), "--settings", settings, *QUICK)
    assert run.labels["cluster"].tolist() == ["2", "1", "1"] * 8
    assert "has no column called 'rain'" in run.out


def three_groups(rows, seed=0):
    random = np.random.default_rng(seed)
    centres = np.array([[1000, 60], [1500, 48], [2000, 36]])[np.arange(rows) % 3]
    return pd.DataFrame(centres + random.normal(0, [120, 4], (rows, 2)), columns=["flow", "speed"])


@pytest.mark.parametrize(
    ("name", "values", "use"),
    [
        ("year", [2019, 2023], "ignore"),
        ("FiscalYear", [2019, 2023], "ignore"),
        ("Month", [1, 7, 12], "ignore"),
        ("county_fips", [48201, 6037], "ignore"),
        ("ZIP code", [77001, 90001], "ignore"),
        ("Route No.", [5, 405], "ignore"),
        ("station", [400123, 400456], "ignore"),
        ("n", range(1, 25), "ignore"),
        ("n", range(1, 13), "ignore"),
        ("weather_code", [1, 45, 61], "category"),
        ("Functional class", [1, 3, 7], "category"),
        ("day_of_week", [1, 2, 7], "category"),
        ("crashes per year", [1900, 2100], "number"),
        ("trips per route", [5, 405], "number"),
        ("route miles", [5, 405], "number"),
        ("peak hour", [1900, 2100], "number"),
        ("day", [1900, 2100], "number"),
        ("lanes", [1, 2, 3], "number"),
    ],
)
def test_whole_numbers_are_told_from_measures(name, values, use):
    table = two_groups().assign(**{name: np.resize(values, 24)})
    assert library.cluster(table, method="ward", k=2).study.data.profiles[name].use == use


def test_a_year_can_still_be_used_as_a_number(cluster):
    assert (
        "year" in cluster(two_groups(year=[2019, 2023] * 12), *QUICK, "--numeric", "year").centres
    )


@pytest.mark.parametrize(("rows", "times"), [(20, 2), (30, 2), (18, 5)])
def test_a_table_given_over_again_has_the_clusters_that_it_had_once(rows, times):
    table = three_groups(rows)
    once, again = library.cluster(table), library.cluster(pd.concat([table] * times))
    assert again.labels["cluster"].tolist() == once.labels["cluster"].tolist() * times
    assert again.centres["rows"].tolist() == (once.centres["rows"] * times).tolist()
    assert again.labels["most_typical"].sum() == len(once.centres) == 3
    assert any("given more than once" in line for line in again.summary)


def test_a_few_kinds_of_row_are_not_copies():
    table = pd.DataFrame({"x": range(0, 100, 10), "y": [0, 50] * 5}).loc[[*range(10)] * 30]
    assert len(library.cluster(table).centres) == 10


@pytest.mark.parametrize("flags", [("Road, type,lanes",), ("Road, type", "--categorical", "lanes")])
def test_a_flag_can_name_a_column_with_a_comma(cluster, flags):
    table = two_groups(**{"Road, type": [1, 2, 2] * 8, "lanes": [3, 4, 4] * 8, "a,b": 7})
    run = cluster(table, "--ignore", "a,b,speed", "--ordered", *flags, *QUICK)
    assert list(run.centres)[5:] == ["Road, type", "lanes", "flow"]


@pytest.mark.parametrize("draw", ["normal", "uniform", "exponential"])
@pytest.mark.parametrize("with_a_category", [False, True])
def test_noise_is_said_to_have_no_groups(draw, with_a_category):
    random = np.random.default_rng(1)
    table = pd.DataFrame(getattr(random, draw)(size=(200, 3)), columns=list("abc"))
    if with_a_category:
        table["kind"] = random.choice(list("xyz"), 200)
    assert "show no natural groups" in library.cluster(table, method="ward").summary[0]


def test_groups_in_one_column_or_across_several_are_not_called_noise():
    random = np.random.default_rng(1)
    apart = pd.DataFrame(random.normal(size=(200, 3)) + np.outer(np.arange(200) % 2, [7, 0, 0]))
    for table in (three_groups(30), apart):
        assert "clusters cover" in library.cluster(table, method="ward").summary[0]


def test_a_year_that_many_rows_share_does_not_name_them(cluster):
    run = cluster(two_groups(year=[2019, 2023] * 12, site=[f"s{n}" for n in range(24)]), *QUICK)
    assert run.centres["most_typical"].str.startswith("s").all()
    assert run.labels["year"].tolist() == ["2019", "2023"] * 12
