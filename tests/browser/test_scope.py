import pandas as pd

from scenarist.examples.scenarios import write_example


def test_a_dragged_box_is_the_scope_and_a_typed_size_is_replayed(analyst, tmp_path):
    write_example(tmp_path, seed=0, days=42, stations=8)
    analyst.new_study("scenarios").upload(*tmp_path.glob("*.csv")).step("Scope")
    mouse = analyst.page.mouse
    usual = analyst.field("Period").input_value()
    area = analyst.page.locator(".nsewdrag").first.bounding_box()

    def move_to(hour, up):
        mouse.move(
            area["x"] + area["width"] * hour / 24, area["y"] + area["height"] * (1 - up), steps=4
        )

    move_to(6, 0.3)
    mouse.down()
    move_to(9, 0.95)
    mouse.up()
    analyst.page.get_by_text("northbound, 06:00-09:00, 6 stations").wait_for()
    assert analyst.settle().field("From").input_value().startswith("S03")
    analyst.press("Reset the box")
    assert analyst.field("Period").input_value() == usual and "8 stations" in analyst.text()

    analyst.step("Congestion").type("Less time to clear (%)", 45)
    assert "Clearing incidents 45% sooner" in analyst.text()
    assert analyst.errors() == []


def test_roadways_are_added_and_stations_of_another_are_no_dead_end(analyst, tmp_path):
    write_example(tmp_path, seed=0, days=21, stations=3)
    north = pd.read_csv(tmp_path / "simulated_detectors.csv").assign(road="I-95")
    south = north.assign(station="B" + north["station"], direction="S")
    east = north[north["station"] < "S03"].assign(road="I-595", direction="E")
    east["station"] = "C" + east["station"]
    pd.concat([north, south, east]).to_csv(tmp_path / "roads.csv", index=False)
    analyst.new_study("scenarios").upload(tmp_path / "roads.csv").step("Scope")
    analyst.press("Study both directions").choose("Roadways", "I-595 eastbound")
    found = analyst.page.locator(".finding h2").inner_text()
    assert all(name in found for name in ("northbound", "southbound", "I-595 eastbound"))
    analyst.unfold("Dates, stations and sources").choose("Stations", "BS01 southbound")
    assert "1 station;" in analyst.page.locator(".finding h2").inner_text()
    assert analyst.errors() == []
