import re


def test_splits_rounds_and_methods(analyst):
    analyst.example("trajectories").step("Trips")
    assert "1,500 trips" in analyst.text()
    analyst.unfold("Cleaning and clock").type("Local time zone", "Mars/Base")
    assert "no time zone called" in analyst.errors()[0]
    analyst.type("Local time zone", "").step("Clusters")
    assert "6 clusters hold" in analyst.text()

    suggested = analyst.field("Fewest neighbours").input_value()
    airport = re.compile(r"Cluster 2 \(")
    analyst.choose("Show", airport).press("Route")
    assert "Cluster 2 is split by route" in analyst.text()
    assert "Cluster 2a" in analyst.text()

    analyst.choose("Clusters to keep", "Cluster 2").add_latency()
    analyst.page.get_by_role("button", name="Keep them and cluster the rest").dblclick()
    assert "Round 3" not in analyst.settle().text()
    analyst.add_latency(0)
    assert re.search(r"Round 1: .* 1 kept", analyst.text())
    assert "Round 2: common destination" in analyst.text()
    assert "The parts of Cluster 1" in analyst.text()  # the choice and the split follow the trips
    analyst.press("Join the parts").press("Go back to round 1")
    assert "Round 2" not in analyst.text()
    assert analyst.field("Fewest neighbours").input_value() == suggested != ""

    analyst.choose("Method", "Shared corridors (TRACLUS)")
    assert "Entropy against eps" in analyst.text()
    assert "The trips of" not in analyst.text()
    analyst.choose("Method", "Convoys").choose("Show", "Convoy 1 (5 trips)")
    assert "The trips of Convoy 1" in analyst.text()
    assert analyst.errors() == []
