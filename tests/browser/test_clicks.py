"""No change or click is lost, applied twice or reordered, on a slow or flaky network."""

import re
import tomllib

import pytest
from plotly.io.json import to_json_plotly

from harness.tables import table_bytes
from scenarist.components.graph import graph
from scenarist.examples.scenarios import write_example
from scenarist.presentation.charts import Axis, Chart, Heat
from scenarist.presentation.clicks import Edges, Sets

CALLBACKS = re.compile("update-component")


@pytest.fixture
def scope(analyst, tmp_path):
    write_example(tmp_path, seed=0, days=70, stations=4)
    return analyst.new_study("scenarios").upload(*tmp_path.glob("*.csv")).step("Scope")


def test_quick_ticks_toggles_and_typing_are_all_kept(scope):
    page = scope.page
    scope.add_latency()
    for day in ("Mon", "Tue", "Thu", "Fri"):
        page.get_by_role("checkbox", name=day, exact=True).click()
        page.wait_for_timeout(400)
    for units in ("Metric", "US"):  # The second goes back to the value that the page shows.
        page.locator("label").get_by_text(units, exact=True).dispatch_event("click")
        page.wait_for_timeout(100)
    scope.field("Period").fill("07:00-08:00")
    scope.field("Period").press("Enter")
    scope.field("Period").fill("")
    scope.field("Period").press_sequentially("07:00-09:00", delay=200)
    scope.field("Period").press("Enter")
    assert scope.settle().page.get_by_role("checkbox", name="Wed").is_checked()

    scope.add_latency(0)
    settings = scope.step("Export").download("Download Settings").read_text()
    saved = tomllib.loads(settings)
    assert saved["scope"]["weekdays"] == ["wed"]
    assert saved["scope"]["period"] == "07:00-09:00" and saved.get("units", "us") == "us"


def test_a_double_click_or_a_lost_reply_acts_once(analyst, tmp_path):
    (tmp_path / "days.csv").write_bytes(table_bytes())
    analyst.new_study("table").upload(tmp_path / "days.csv").type("Study name", "Twice").visit()
    page, lost = analyst.page, []
    studies = page.locator(".saved td:first-child a", has_text="Twice")

    def lose_the_first_reply(route):
        if lost:
            return route.continue_()
        lost.append(route.fetch())
        return route.abort()

    page.route(CALLBACKS, lose_the_first_reply)
    analyst.press("Duplicate Twice")
    assert studies.all_inner_texts() == ["Copy of Twice", "Twice"] and lost[0].ok

    page.get_by_role("button", name="Delete Copy of Twice").click()
    analyst.settle()  # The other study's button is now under the pointer.
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert analyst.settle() and studies.all_inner_texts() == ["Twice"]

    analyst.add_latency()
    for _ in range(2):
        page.get_by_role("button", name="Duplicate Twice").click()
    assert analyst.settle() and studies.count() == 2


def test_a_click_and_a_drag_on_a_chart_set_values(analyst):
    def edges(name, places):
        return Edges(f"view.{name}_from", f"view.{name}_to", {at: f"{name}{at}" for at in places})

    x, y = range(10), range(5)
    cells = [[Sets({"view.cell": [column, row]}) for column in x] for row in y]
    heat = Heat(x, y, [list(x)] * 5, clicks=cells)
    chart = Chart("Contour", [heat], Axis(drag=edges("x", x)), Axis(drag=edges("y", y)))
    page = analyst.new_study("table").page
    show = "text => dash_clientside.set_props('slot-9', {children: JSON.parse(text)})"
    page.evaluate(show, to_json_plotly(graph(chart)))
    page.locator(".nsewdrag").scroll_into_view_if_needed()
    area = analyst.settle().page.locator(".nsewdrag").bounding_box()

    def move_to(column, row):
        across, down = (column + 0.5) / 10, 1 - (row + 0.5) / 5
        page.mouse.move(
            area["x"] + across * area["width"], area["y"] + down * area["height"], steps=4
        )

    def options_after_release():
        with page.expect_response(CALLBACKS) as answered:
            page.mouse.up()
        analyst.settle()
        return answered.value.json()["response"]["study-edits-reply"]["data"]["options"]

    move_to(3, 1)
    page.locator(".clickable").wait_for()
    page.mouse.down()
    assert options_after_release() == {"cell": [3, 1]}
    move_to(7.2, 0.9)
    page.mouse.down()
    move_to(1.8, 3.1)
    dragged = {"x_from": "x2", "x_to": "x7", "y_from": "y1", "y_to": "y3"}
    assert options_after_release() == {"cell": [3, 1], **dragged}
