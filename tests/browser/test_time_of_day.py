import pandas as pd
import pytest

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
    assert "Weekends: minimum length" in analyst.step("Checks").unfold("Other minimum").text()
    assert analyst.errors() == []


@pytest.fixture
def schedule(analyst, tmp_path):
    counts({"A": working_week}, 14).to_csv(tmp_path / "counts.csv", index=False)
    return analyst.new_study("time-of-day").upload(tmp_path / "counts.csv").step("Schedule")


def test_each_press_moves_the_boundary_under_the_pointer(schedule):
    def press(name, times, wait):
        box = schedule.page.get_by_role("button", name=name).bounding_box()
        for _ in range(times):
            schedule.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            wait()
        return schedule.settle().field("Or type the starts").input_value()

    schedule.type("Or type the starts", "6, 9, 15, 21 30, 23 30").add_latency()
    quickly = press("+15: move 06:00 later", 4, lambda: schedule.page.wait_for_timeout(60))
    assert quickly == "07:00, 09:00, 15:00, 21:30, 23:30"
    # The first of these brings a warning, and the second of the next crosses midnight.
    assert press("+15: move 07:00 later", 2, schedule.settle).startswith("07:30, 09:00")
    assert "90 minutes is under the minimum" in schedule.text()
    assert press("+15: move 23:30 later", 3, schedule.settle) == "07:30, 09:00, 15:00, 21:30, 00:15"
    assert schedule.field("Periods").get_attribute("placeholder") == "5 (your own)"


def test_ten_periods_and_then_a_longer_minimum_leave_a_schedule(schedule):
    schedule.choose("Periods", "10").type("Shortest period (minutes)", 180)
    assert schedule.field("Periods").input_value() == "8 (10 asked)"
    assert "has room for 8" in schedule.text() and schedule.errors() == []
    assert "has room for" not in schedule.choose("Periods", "4").text()
