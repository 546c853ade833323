import os
import shutil
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import pytest

from scenarist.exports.calibration.targets import band_rows
from scenarist.exports.workbook import readings
from scenarist.presentation.calibration.names import series_title
from tests.analysis.scenarios.calibration.small_study import (
    clustered,
    own_values,
    with_files,
    write_output,
)

NAME = '=HYPERLINK("x","<b>")'


def workbook(folder):
    """With a model that passes some criteria, fails others and lacks one interval."""
    study = clustered(("0970", "=SUM(A1)", "C"))
    rows = own_values(study)
    noise = np.random.default_rng(0).normal(1, 0.025, len(rows))
    rows = rows.assign(simulated=rows.simulated * noise).drop(index=43).query("measure != 'speed'")
    settings = {"units": "metric", "edits": [{"action": "rename", "scenario": 1, "name": NAME}]}
    settings["alternatives.costs"] = {"=Widen": 5000}
    random = np.random.default_rng(1)
    whole = own_values(study).query("measure != 'speed'")
    runs = pd.concat(
        whole.assign(
            simulated=whole.simulated * random.normal(gain, 0.02, len(whole)),
            alternative=name,
            seed=seed,
            year="design",
        )
        for name, gain, seeds in (
            ("base", 1.2, (1, 2, 3)),
            ("=Widen", 1.1, (1, 2, 3)),
            ("Meter", 1.19, (7, 8)),
        )
        for seed in seeds
    )
    run = with_files(folder, {"o.csv": rows}, None, settings, study, {"runs.csv": runs})
    return run, write_output(run, "workbook", folder) / "workbook.xlsx"


def cells(path):
    book = openpyxl.load_workbook(path, data_only=True)
    return {
        (s.title, c.coordinate): c.value
        for s in book
        for row in s
        for c in row
        if c.value not in (None, "")
    }


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """The whole workbook, and one with too little room; each with its recalculated copy."""
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not on PATH")
    folder, made = tmp_path_factory.mktemp("books"), {}
    for name, room in (("whole", readings.MOST_READINGS), ("bounded", 500)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(readings, "MOST_READINGS", room)
            run, path = workbook(folder / name)
        # Saved without its cached values, so LibreOffice has to work out every one.
        openpyxl.load_workbook(path).save(folder / f"{name}.xlsx")
        made[name] = run, path, folder / "again" / f"{name}.xlsx"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", "again"]
    files = [f"{name}.xlsx" for name in made]
    subprocess.run(
        ["soffice", profile, *convert, *files], cwd=folder, check=True, capture_output=True
    )
    return made


@pytest.mark.parametrize("name", ["whole", "bounded"])
def test_libreoffice_gets_every_cached_value_from_the_formulas(books, name):
    _, written, recalculated = books[name]
    ours, theirs = cells(written), cells(recalculated)
    assert ours.keys() == theirs.keys()
    close = {
        at: pytest.approx(v, abs=1e-9) if isinstance(v, float) else v for at, v in ours.items()
    }
    assert theirs == close


def test_the_recalculated_workbook_equals_the_study(books):
    run, _, recalculated = books["whole"]
    sheets = pd.read_excel(recalculated, sheet_name=None, engine="calamine")
    scores = np.concatenate([scenario.scores for scenario in run.selection.scenarios])
    assert sheets["Days"]["Score"].values == pytest.approx(scores)
    assert list(sheets["Scenarios"]["Its day"].dt.date) == [day.date for day in run.targets.days]

    bands = band_rows(run.targets, "metric").query("location == 'corridor'")
    corridor = sheets["Bands"][sheets["Bands"]["Series"].str.startswith("Corridor")]
    assert corridor.iloc[:, 6:12].values == pytest.approx(
        bands[["observed", "sd", "wide_low", "narrow_low", "narrow_high", "wide_high"]].values
    )
    criteria = sheets["Criteria"].dropna(subset="I")
    criteria.index = [
        criteria["Scenario"],
        criteria["Series"].str.replace(r" \([^(]*$", "", regex=True),
    ]
    results = []
    for day, fit in run.calibration.fits.items():
        for check in fit.checks.query("criterion != 'GEH'").itertuples():
            results.append(
                criteria.loc[(day + 1, series_title(run.targets, check.series)), check.criterion]
            )
            assert results[-1] == ("Pass" if check.passed else "Fail")
    assert set(results) == {"Pass", "Fail"}


def test_a_bounded_workbook_keeps_the_key_series_and_whole_scores(books):
    whole, bounded = (
        pd.read_excel(books[name][2], sheet_name=None, engine="calamine") for name in books
    )
    assert bounded["Bands"]["Series"].nunique() == 3 < whole["Bands"]["Series"].nunique()
    assert bounded["Days"]["Score"].values == pytest.approx(whole["Days"]["Score"].values)


def test_figures_are_formulas_and_names_are_text(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path)[1])
    assert (book["Scenarios"]["B2"].value, book["Scenarios"]["B2"].data_type) == (NAME, "s")
    live = [
        book["Days"]["D2"],
        *book["Bands"][2][6:],
        *book["Criteria"][2][3:],
        *book["GEH"][2][4:],
        *book["Benefits"][2][2:],
        *next(row for row in book["Alternatives"] if row[0].value.startswith("=Widen"))[2:],
    ]
    assert {cell.data_type for cell in live} == {"f"}
