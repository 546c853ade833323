import pandas as pd

from tests.analysis.time_of_day.made import counts, working_week


def test_an_engineer_moves_a_boundary_and_exports_the_day_plan(analyst, tmp_path):
    counts({"<b>007</b>": working_week}, 14).to_csv(tmp_path / "counts.csv", index=False)
    analyst.new_study("time-of-day").upload(tmp_path / "counts.csv")
    assert "<b>007</b>" in analyst.unfold("Each detector's days").text()
    assert "2 schedules: Weekdays and Weekends" in analyst.step("Traffic").text()
    score = analyst.step("Schedule").page.locator(".figures strong").first
    fitted = score.inner_text()

    analyst.press("+15: move 06:00 later")
    assert float(score.inner_text()[:-1]) < float(fitted[:-1])
    assert "Your boundaries have" in analyst.text()
    events = pd.read_csv(analyst.download("Day-plan table"))
    assert events["time"].tolist()[:3] == ["00:00", "06:15", "09:00"]
    analyst.press("Back to the fitted schedule")
    assert score.inner_text() == fitted

    assert "Weekends: the K-means rule gives 3" in analyst.step("Compare").toggle("Weekends").text()
    assert "Weekends: minimum length" in analyst.step("Checks").text()
    assert analyst.errors() == []
