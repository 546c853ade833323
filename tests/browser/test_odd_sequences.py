"""What analysts do out of order: going back, reloading, cancelling, two tabs, a flaky network."""

import re

import pytest

from harness.driver import Analyst
from scenarist.examples.scenarios import write_example
from scenarist.examples.table import write_example as write_table


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corridor")
    write_example(folder, seed=0, days=70, stations=4)
    return sorted(folder.glob("*.csv"))


def test_back_units_and_a_removed_file(analyst, files):
    analyst.new_study("scenarios").upload(*files).step("Scope").step("Days")
    assert "Rain (in)" in analyst.text()

    analyst.page.go_back()
    analyst.page.locator("[aria-current=step]", has_text="Scope").wait_for()
    assert "over 25.7 km" in analyst.settle().toggle("Metric").text()
    analyst.page.go_forward()
    analyst.page.locator("[aria-current=step]", has_text="Days").wait_for()
    assert "Rain (mm)" in analyst.settle().text()

    analyst.step("Data").press("Remove simulated_weather.csv").step("Days")
    assert "Rain (mm)" not in analyst.text() and "Worst in the log" in analyst.text()
    assert "Rain (mm)" in analyst.press("Undo").text()

    analyst.step("Compare").choose("Number of clusters", "3").press("Undo")
    assert "with 3 clusters" in analyst.choose("Number of clusters", "3").text()
    assert analyst.errors() == []


def test_a_second_tab_never_overwrites_the_first(analyst, browser, files):
    analyst.new_study("scenarios").upload(*files).step("Scope")
    other = Analyst(browser, analyst.url).visit(analyst.page.url)
    analyst.type("Period", "07:00-08:00")

    other.type("Period", "16:00-18:00")
    assert "another tab" in other.errors()[0]
    assert other.field("Period").input_value() == "07:00-08:00"
    assert "16:00-18:00" in other.type("Period", "16:00-18:00").text()
    other.page.close()


def test_a_run_survives_a_reload_and_can_be_cancelled_and_repeated(analyst, tmp_path):
    write_table(tmp_path, seed=0, days=30_000, stations=10)
    page = analyst.new_study("table").upload(tmp_path / "simulated_days.csv").page
    page.get_by_role("link", name="Compare").click()
    page.wait_for_url("**/compare")
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    assert "You cancelled" in analyst.settle().errors()[0]
    assert "clusters is recommended" in analyst.press("Try again").text()


def test_an_upload_survives_dropped_chunks(analyst, files):
    dropped = set()

    def drop_each_once(route):
        first_try = route.request.url not in dropped
        dropped.add(route.request.url)
        route.abort() if first_try else route.continue_()

    analyst.new_study("scenarios").page.route(re.compile(r"/upload/.*offset="), drop_each_once)
    assert "from 3 files" in analyst.upload(*files).text()
    assert len(dropped) == 3 and analyst.errors() == []
