"""Managing studies from the home page, behind a login and under a path prefix."""

import sys

import pytest
from dash_ag_grid import AgGrid

from harness.driver import Analyst
from harness.processes import Server
from harness.tables import table_bytes
from scenarist.components.widgets import Plot

PASSWORD, PREFIX = "open sesame", "/tools/scenarist/"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("guarded")
    guarded = {"SCENARIST_PASSWORD": PASSWORD, "SCENARIST_URL": PREFIX}
    with Server(folder / "home", folder / "server.log", **guarded) as started:
        yield started


@pytest.fixture
def tab(browser, server):
    tab = Analyst(browser, server.url + PREFIX.rstrip("/"))
    tab.page.on("console", lambda line: "Security Policy" in line.text and tab.faults.append(line))
    tab.page.goto(server.url + PREFIX)
    sign_in(tab, "a guess")
    assert "not right" in tab.page.get_by_role("alert").inner_text()
    sign_in(tab, PASSWORD)
    yield tab.settle()
    tab.page.close()
    assert tab.faults == []


def sign_in(tab, password):
    tab.page.get_by_label("Password").fill(password)
    with tab.page.expect_navigation():
        tab.page.keyboard.press("Enter")


def names(tab):
    return tab.page.locator(".saved td:first-child a").all_inner_texts()


def test_a_study_is_renamed_copied_found_deleted_restored_and_moved(tab, tmp_path):
    (tmp_path / "days.csv").write_bytes(table_bytes())
    tab.new_study("table")
    assert names(tab.visit()) == []
    tab.new_study("table").upload(tmp_path / "days.csv").visit()

    name = "<b>I-4</b> east"
    tab.press("Rename Your own table").type("New name", name).press(f"Duplicate {name}")
    assert names(tab) == [f"Copy of {name}", name]
    assert names(tab.type("Search studies", "copy i-4")) == [f"Copy of {name}"]
    assert names(tab.type("Search studies", "nowhere").press("Show all")) == [
        f"Copy of {name}",
        name,
    ]

    assert len(names(tab.press(f"Delete {name}"))) == 1
    assert len(names(tab.press("Undo"))) == 2
    exported = tab.download(f"Export {name}")
    tab.press(f"Delete {name}").unfold("Deleted studies").press(f"Erase {name}")
    assert "Deleted studies" not in tab.press("Erase for good").text()

    tab.upload(tmp_path / "days.csv", file_set="studies")
    assert "start a new study" in tab.errors()[0]
    tab.upload(exported, file_set="studies")
    assert names(tab) == [name, f"Copy of {name}"]
    tab.page.get_by_role("link", name=name, exact=True).click()
    assert "Volume" in tab.step("Columns").text() and tab.errors() == []

    tab.visit().page.get_by_role("button", name="Sign out").click()
    tab.page.get_by_label("Password").wait_for()


@pytest.mark.skipif(sys.platform == "win32", reason="restarts the server on the same port")
def test_a_change_made_while_the_server_is_down_lands_when_it_is_back(tab, server):
    tab.new_study("table")
    tab.page.wait_for_function("() => window.Plotly")  # The kill would cut its download short.
    server.kill()
    tab.page.locator("label").get_by_text("Metric", exact=True).dispatch_event("click")
    tab.page.get_by_text("The server cannot be reached").wait_for()
    server.start()
    tab.settle().page.reload()
    assert tab.settle().page.get_by_label("Metric", exact=True).is_checked()


def test_webgl_charts_and_grids_draw_under_the_security_policy(tab):
    chart = Plot(figure={"data": [{"type": "scattergl", "x": [1, 2], "y": [3, 4]}]}, height=300)
    grid = AgGrid(rowData=[{"a": "in a grid"}], columnDefs=[{"field": "a"}])
    show = "children => dash_clientside.set_props('slot-9', {children})"
    tab.page.evaluate(show, [chart.to_plotly_json(), grid.to_plotly_json()])
    tab.page.get_by_role("gridcell", name="in a grid").wait_for()
    tab.page.locator(".gl-canvas-context").wait_for(state="attached")
    tab.page.locator(".xtick").first.wait_for(state="attached")
    assert tab.page.locator(".no-webgl").count() == 0
