import zipfile

import pytest

from scenarist.exports.simulators.installation import sumo_home
from tests.analysis.scenarios.calibration.small_study import write_inputs


@pytest.mark.skipif(not sumo_home(), reason="SUMO is not installed")
def test_an_analyst_fits_the_days_and_adds_a_lane(analyst, tmp_path):
    analyst.new_study("scenarios").upload(write_inputs(tmp_path)).step("Calibrate")
    assert "The fitted SUMO models" in analyst.press("Fit the days in SUMO").text()
    with zipfile.ZipFile(analyst.download("Download models")) as files:
        assert any(name.endswith("road.net.xml") for name in files.namelist())
    analyst.step("Alternatives").choose("From", "B").press("Run it")
    assert "1 lane added at B saves" in analyst.text()
    assert analyst.page.evaluate("scrollY") == 0  # where the result is
    assert "1 lane added at B" not in analyst.press("Remove “1 lane added at B”").text()
    analyst.step("Export").type("Design year", 2040)
    assert analyst.errors() == []
