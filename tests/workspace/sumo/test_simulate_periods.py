"""Two periods of a simulated corridor with counted ramps and trucks, from its file to the memo."""

import os
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import scenarist
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.modelling.schemes import placed_in_all
from scenarist.analysis.scenarios.simulator_settings import Scheme
from scenarist.exports.memo.memo import memo
from scenarist.exports.simulators.installation import sumo_home
from scenarist.presentation.blocks import Heading
from tests.analysis.scenarios.calibration.small_study import detectors

pytestmark = pytest.mark.skipif(
    not sumo_home() and not os.environ.get("CI"), reason="SUMO is not installed"
)
QUEUED, FREE = "07:00-09:00", "16:00-17:00"


def with_ramps():
    table, random = detectors().assign(type="mainline"), np.random.default_rng(0)
    rows = table[table["station"] == "A"].assign(lanes=1)
    ramps = [
        rows.assign(station=name, milepost=at, type=kind, volume=random.poisson(mean, len(rows)))
        for name, at, kind, mean in (("On", 1.25, "on-ramp", 55), ("Off", 1.1, "off-ramp", 15))
    ]
    table = pd.concat([table, *ramps])
    return table.assign(trucks=(table["volume"] / 10).round())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("periods")
    with_ramps().to_csv(folder / "counts.csv", index=False)
    asked = {"method": "kmeans", "k": 2, "holidays": "none", "documents": False}
    scenarist.select(folder / "counts.csv", period=[QUEUED, FREE], out=folder / "study", **asked)
    return folder


@pytest.fixture(scope="module")
def simulated(folder):
    out = folder / "study" / "simulation"
    return scenarist.simulate(folder / "study", alternative="added_lane", out=out)


def test_each_period_is_fitted_and_tries_the_same_project(folder, simulated):
    assert simulated.fits["period"].value_counts().to_dict() == {QUEUED: 2, FREE: 2}
    assert (simulated.fits["error_pct"] < 8).all()
    for period in simulated.study.periods():
        assert period.settings.schemes["1 lane added at the main bottleneck"].first == "B"
        assert "On" in period.surveys.each[0].entries[2]
        models = folder / "study" / "simulation" / period.period.replace(":", "") / "models"
        assert (models / period.targets.days[0].key / "day.sumocfg").is_file()
        trips = ElementTree.parse(models / period.targets.days[0].key / "demand.rou.xml")
        truck = trips.findall(".//vType[@vClass='truck']")[0]
        assert float(truck.attrib["probability"]) == pytest.approx(0.1, abs=0.005)


def test_a_project_that_would_move_between_periods_is_refused(simulated):
    (survey,) = simulated.study.surveys.each
    periods = {QUEUED: [survey], FREE: [replace(survey, bottlenecks=(0,))]}
    with pytest.raises(InputError, match=r"B \(07:00-09:00\) and A \(16:00-17:00\)"):
        placed_in_all(periods, Scheme(kind="added_lane"))
    assert placed_in_all(periods, Scheme(kind="growth")) == Scheme(kind="growth")


def test_its_settings_put_the_fit_and_the_alternative_in_the_memo(folder, simulated):
    settings = folder / "study" / "simulation" / "settings.toml"
    final = scenarist.select(folder / "counts.csv", settings=settings, documents=False)
    pd.testing.assert_frame_equal(final.fits, simulated.fits)
    headings = [block.text for block in memo(final.study).blocks if isinstance(block, Heading)]
    assert headings.count("The fitted models") == 2
    assert any(text.endswith(f"Alternatives, {QUEUED}") for text in headings)
