"""The page stays put while it is redrawn, and no error is a dead end."""

import pytest
from dash import html
from plotly.io.json import to_json_plotly

from harness.tables import table_bytes
from scenarist.presentation.clicks import Sets


@pytest.fixture
def table(analyst, tmp_path):
    (tmp_path / "simulated_days.csv").write_bytes(table_bytes())
    return analyst.new_study("table").upload(tmp_path / "simulated_days.csv")


def test_the_pressed_button_stays_under_the_pointer_whatever_comes_or_goes_above(table):
    page, show = (
        table.page,
        "text => dash_clientside.set_props('slot-0', {children: JSON.parse(text)})",
    )
    button = page.get_by_role("button", name="Columns and units of")
    top = button.bounding_box()["y"]
    table.press("Columns and units of simulated_days.csv")
    for height in (900, 5, 200):
        page.evaluate(show, to_json_plotly(html.Div(style={"height": height})))
        assert table.settle() and button.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_enter_and_escape_end_a_rename(table):
    page = table.type("Study name", "Keys").visit().add_latency(200).page
    for typed, key, name in (
        ("x", "Escape", "Keys"),
        ("", "Enter", "Keys"),
        ("Lock", "Enter", "Lock"),
    ):
        table.press("Rename Keys").field("New name").select_text()
        page.keyboard.type(typed)
        page.keyboard.press(key)
        assert table.settle().page.get_by_role("link", name=name, exact=True).is_visible()


def test_an_error_offers_to_reset_the_choice_that_caused_it(table):
    unused = Sets({"columns.use": dict.fromkeys(("Speed", "Volume"), "ignore")})
    table.page.evaluate("command => scenarist.run(command)", unused.command())
    assert table.settle().step("Clusters").errors()
    assert not table.unfold("Your choices").press("Reset Columns: Use").errors()


def test_the_top_bar_fits_a_narrow_window_and_its_badge_goes_with_the_files(table):
    page = table.type("Study name", "A long name " * 9).page
    for width in (1000, 780, 400):
        page.set_viewport_size({"width": width, "height": 700})
        name, badge, undo = (
            each.bounding_box()
            for each in (
                table.field("Study name"),
                page.get_by_text("Simulated data"),
                page.get_by_text("Undo"),
            )
        )
        assert name["x"] + name["width"] <= badge["x"]
        assert badge["x"] + badge["width"] <= undo["x"] or badge["y"] + badge["height"] <= undo["y"]
        assert table.settle().page.evaluate("document.documentElement.scrollWidth") <= width
    assert "Simulated data" not in table.press("Remove simulated_days.csv").text()


def test_leaving_during_an_upload_asks_first(analyst, tmp_path):
    (tmp_path / "days.csv").write_bytes(table_bytes())
    page, stalled = analyst.new_study("table").page, []
    page.route("**/upload/*", lambda route: stalled.append(route))
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(tmp_path / "days.csv")
    page.locator(".progress.upload").wait_for()
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    stalled[0].continue_()
    assert "Read 24 rows" in analyst.settle().text()


def test_no_library_replaces_the_browsers_own_functions(analyst):
    descriptor = "Object.getOwnPropertyDescriptor(String.prototype, 'trim').value"
    source = "document.body.appendChild(document.createElement('iframe')).contentWindow.Function"
    shown = analyst.visit().page.evaluate(f"{source}.prototype.toString.call({descriptor})")
    assert "[native code]" in shown
