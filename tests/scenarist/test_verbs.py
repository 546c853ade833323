"""The Python verbs give what their commands write."""

import gc
import subprocess
import sys

import pandas as pd
import pytest
from plotly.graph_objects import Figure

import scenarist as library
from scenarist.exports.files import write_files
from scenarist.workspace.kinds import kind_named
from tests.conftest import ROOT

STUDIES = {
    "read": ("scenarios", {"days": 14, "stations": 2}, {}, "detectors"),
    "select": ("scenarios", {"days": 70, "stations": 4}, {"k": 3, "method": "ward"}, "scenarios"),
    "cluster": ("table", {"days": 60}, {"k": 3, "method": "kprototypes"}, "labels"),
    "time_of_day": ("time-of-day", {"days": 14, "stations": 2}, {"periods": 4}, "schedule"),
    "climate": ("climate", {"days": 730, "stations": 30}, {"k": 4}, "zones"),
    "activities": ("activities", {"stations": 60}, {"k": 2, "max_k": 3}, "memberships"),
    "trajectories": ("trajectories", {"stations": 40}, {"method": "optics"}, "clusters"),
}


def example_files(verb, folder):
    kind, size, *_ = STUDIES[verb]
    (inputs := folder / "inputs").mkdir()
    kind_named(kind).example.write(inputs, seed=0, **size)
    return sorted(inputs.iterdir())


@pytest.mark.parametrize("verb", STUDIES)
def test_each_csv_of_the_command_is_a_table_of_the_verb(verb, scenarist, tmp_path):
    *_, keywords, main = STUDIES[verb]
    files, out = example_files(verb, tmp_path), tmp_path / "out"
    flags = [f"-k{v}" if k == "k" else f"--{k.replace('_', '-')}={v}" for k, v in keywords.items()]
    flags += ["--no-documents"] * (verb != "read")
    said = scenarist(verb.replace("_", "-"), *files, *flags, "--out", out)
    result = getattr(library, verb)(files, **keywords)

    assert said.out.splitlines()[:-1] == repr(result).splitlines()
    assert result.tables.keys() == {path.stem for path in out.glob("*.csv")} >= {main}
    for name in result.tables:
        write_files({"table.csv": getattr(result, name)}, tmp_path)
        assert (tmp_path / "table.csv").read_bytes() == (out / f"{name}.csv").read_bytes(), name
    assert result.charts and all(isinstance(c, Figure) and c.data for c in result.charts.values())


@pytest.mark.parametrize("verb", STUDIES)
def test_dataframes_give_what_their_files_give_and_the_run_can_be_repeated(verb, tmp_path):
    *_, keywords, main = STUDIES[verb]
    files, run = example_files(verb, tmp_path), getattr(library, verb)
    expected = getattr(run(files, **keywords), main)
    frames = [pd.read_csv(file, keep_default_na=False, na_values=[""]) for file in files]
    result = run(frames, **keywords)
    pd.testing.assert_frame_equal(getattr(result, main), expected)

    out = result.write(tmp_path / "out", documents=False)
    del result
    gc.collect()
    pd.testing.assert_frame_equal(getattr(run(settings=out / "settings.toml"), main), expected)


def test_a_named_index_is_a_column():
    speeds = [30, 31, 32, 60, 61, 62]
    table = pd.DataFrame(
        {"speed": speeds, "flow": speeds[::-1]}, pd.Index(list("abcdef"), name="day")
    )
    labels = library.cluster(table, id="day", k=2, method="kmeans").labels
    assert labels.groupby("cluster")["day"].sum().sort_values().tolist() == ["abc", "def"]


def test_mistakes_are_named(tmp_path):
    with pytest.raises(library.InputError, match=r"nowhere\.csv does not exist"):
        library.select(tmp_path / "nowhere.csv")
    with pytest.raises(TypeError, match="peroid"):
        library.select(tmp_path, peroid="07:00-09:00")
    with pytest.raises(TypeError, match="a path or a DataFrame, not int"):
        library.cluster([3])
    result = library.cluster(example_files("cluster", tmp_path), k=2, method="ward")
    with pytest.raises(AttributeError, match=r"no table called label.*'labels'"):
        result.label


def test_it_takes_no_name_from_the_users_own_modules(tmp_path):
    for name in ("analysis", "components", "exports"):
        (tmp_path / f"{name}.py").write_text("MINE = True", encoding="utf-8")
    program = f"""
import sys
sys.path.append({str(ROOT)!r})
before = list(sys.path)
import analysis, scenarist, scenarist.analysis.times, scenarist.exports.files, exports
assert analysis.MINE and exports.MINE and sys.path == before
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


TWO_GROUPS = pd.DataFrame({"speed": [30.5, 61.5, 31.5, 60.5, 32.5, 62.5]})
TWO_MEANS = {"k": 2, "method": "kmeans"}


def test_labels_find_their_rows_in_a_sorted_dataframe():
    table = TWO_GROUPS.sort_values("speed")
    table["cluster"] = library.cluster(table, **TWO_MEANS).labels["cluster"]
    assert table["cluster"].tolist() == [1, 1, 1, 2, 2, 2]


def test_a_dataframe_may_have_names_for_rows_repeated_columns_and_bins():
    bins = pd.cut(TWO_GROUPS["speed"], [0, 45, 90]).rename("band")
    table = pd.concat([TWO_GROUPS, TWO_GROUPS * 2, bins], axis=1).set_axis(list("abcdef"))
    labels = library.cluster(table, **TWO_MEANS).labels
    assert labels.groupby("band")["index"].sum().to_dict() == {"(0, 45]": "ace", "(45, 90]": "bdf"}
    assert labels["speed (2)"].tolist() == [61, 123, 63, 121, 65, 125]


@pytest.mark.parametrize("verb", STUDIES)
def test_a_mistyped_column_or_answer_is_never_passed_over(verb, tmp_path):
    files, run = example_files(verb, tmp_path), getattr(library, verb)
    with pytest.raises(library.InputError, match="No file has a column called 'Cuont'"):
        run(files, column={"volume": "Cuont"})
    answers = {"sped_unit": "kmh", "gone.csv:speed_unit": "kmh"}
    said = "\n".join(run(files, answer=answers, **STUDIES[verb][2]).summary)
    assert said.count("sped_unit") == said.count("gone.csv") == 1
