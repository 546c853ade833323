import numpy as np
import pandas as pd


def test_questions_are_answered_on_the_page_and_faults_are_shown(analyst, tmp_path):
    times = pd.date_range("2024-03-04", periods=96 * 5, freq="15min")
    volume = np.random.default_rng(0).integers(200, 400, len(times))
    volume[100:130] = 0
    detectors, weather = tmp_path / "simulated_detectors.csv", tmp_path / "simulated_rain.csv"
    rows = pd.DataFrame({"time": times, "station": "<b>007</b>", "volume": volume})
    rows.to_csv(detectors, index=False)
    pd.DataFrame({"time": times[::4], "rain": [0.25, *[0] * 119]}).to_csv(weather, index=False)

    analyst.new_study("scenarios").upload(detectors, weather)
    assert "Nothing in the file gives the unit of rain" in analyst.text()

    text = analyst.choose("What unit is rain in?", "inches").text()
    assert analyst.errors() == []
    assert "30 readings could not be trusted" in text
    assert "Weather: 120 readings, 2024-03-04 to 2024-03-08" in text
    assert "Dead detector" in text and "<b>007</b>" in text
    for title in ("Coverage by station and day", "Time covered by each source"):
        assert analyst.page.get_by_role("figure", name=title).is_visible()


def test_a_mapping_is_made_on_the_page_and_used_in_another_study(analyst, tmp_path):
    times = pd.date_range("2024-03-04", periods=96 * 2, freq="15min")
    path = tmp_path / "simulated_loops.csv"
    rows = {"Zeit": times, "Messstelle": "A", "Kfz": 100 + np.arange(len(times)) % 50}
    pd.DataFrame(rows).to_csv(path, index=False)

    analyst.new_study("scenarios").upload(path)
    assert "it holds 1 station, 2 days, 23,736 vehicles" in analyst.text()
    assert "Kfz was taken as the volume" in analyst.text()
    analyst.press("Confirm")
    assert "1 station every 15 minutes on 2 days" in analyst.text()
    analyst.press("Columns and units of simulated_loops.csv")
    analyst.type("Keep this mapping for next time as", "Loops").press("Save mapping")
    assert "The mapping is saved as Loops." in analyst.text()

    analyst.new_study("scenarios").upload(path)
    assert analyst.errors() == []
    assert "1 station every 15 minutes on 2 days" in analyst.text()


def test_an_encoding_is_shown_and_can_be_changed(analyst, tmp_path):
    rows = [f"Gdańsk,2024-03-14 {hour:02d}:00,{300 + 7 * hour}" for hour in range(24)]
    path = tmp_path / "loops.csv"
    path.write_text("\n".join(["station,time,volume", *rows]), "cp1250")
    analyst.new_study("scenarios").upload(path).press("Columns and units of loops.csv")
    assert "Windows-1252" in analyst.text() and "Gdañsk" in analyst.text()
    analyst.choose("Text encoding", "Windows-1250 (Central European)")
    assert "Gdańsk" in analyst.text() and "Gdañsk" not in analyst.text()
