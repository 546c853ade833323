import pandas as pd

from scenarist.examples.scenarios import write_example


def test_from_three_files_to_refined_days(analyst, tmp_path):
    write_example(tmp_path, seed=0, days=70, stations=4)
    analyst.new_study("scenarios").upload(*tmp_path.glob("*.csv"))
    analyst.step("Compare").choose("Number of clusters", "4").step("Scenarios")
    assert "4 scenarios cover 47 days" in analyst.text()

    analyst.type("New name", "<b>007</b>").press("Rename")
    assert "1. <b>007</b>" in analyst.field("Scenario").input_value()
    analyst.press("Split")
    assert "5 scenarios cover" in analyst.text()
    analyst.press("Undo").step("Compare").choose("Number of clusters", "3").step("Scenarios")
    assert "1 edit is kept but not applied" in analyst.text()
    analyst.press("Go back to those clusters").step("Days").toggle("Balanced days")

    analyst.visit(analyst.page.url)
    days = pd.read_csv(analyst.download("Download the days (CSV)"))
    assert days["name"][0] == "<b>007</b>"
    assert days["chosen"].str.startswith("Balanced").all()
    assert all(date in analyst.text() for date in days["representative_day"])
    assert analyst.errors() == []


def test_taiwan_in_the_browser_equals_the_command(analyst, scenarist, shared, tmp_path):
    folder = shared / "data/corridors/taiwan_freeway_1"
    files = [folder / name for name in ("detectors.csv.gz", "incidents.csv", "weather.csv")]
    analyst.new_study("scenarios").upload(*files).step("Scope")
    analyst.choose("Direction", "Northbound").type("Period", "07:00-09:30")
    analyst.choose("Holidays", "Taiwan")
    assert "37 of 121 days are studied: northbound, 07:00-09:30" in analyst.text()
    analyst.unfold("The days left out")
    assert "Not covered by the incident log or the weather data" in analyst.text()
    downloaded = analyst.step("Days").download("Download the days (CSV)")
    assert analyst.errors() == []

    flags = "--direction", "N", "--period", "07:00-09:30", "--holidays", "TW", "--no-documents"
    assert scenarist("select", *files, *flags, "--out", tmp_path).code == 0
    assert downloaded.read_bytes() == (tmp_path / "scenarios.csv").read_bytes()


def test_a_click_on_the_calendar_shows_that_day(analyst, tmp_path):
    write_example(tmp_path, seed=0, days=70, stations=4)
    analyst.new_study("scenarios").upload(*tmp_path.glob("*.csv")).step("Scenarios")
    ring = analyst.page.get_by_label("Calendar of the scenarios").locator(".point").first
    ring.scroll_into_view_if_needed()
    box = ring.bounding_box()
    analyst.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    analyst.page.locator(".clickable").wait_for(timeout=10_000)
    analyst.page.mouse.down()
    analyst.page.mouse.up()
    title = analyst.page.get_by_text(": speed along the road").inner_text(timeout=20_000)
    # A ring marks a day to simulate, which the table of scenarios lists too.
    assert analyst.text().count(title.partition(":")[0]) >= 2
    assert analyst.errors() == []
