from dataclasses import replace

import pytest

from scenarist.examples.freeway.records import corridor_data
from scenarist.examples.freeway.year import plant_year
from scenarist.workspace.migrations import from_format_1
from tests.analysis.scenarios.made import Run, read


@pytest.mark.parametrize(("direction", "asked"), [("N", False), ("S", True)])
def test_the_queues_overrule_the_custom_of_mileposts(direction, asked):
    """The simulated road runs towards higher mileposts, as a southbound road usually does not."""
    data = corridor_data(plant_year(2, 120), 24)
    data = replace(
        data,
        stations=data.stations.assign(direction=direction),
        detectors=data.detectors.assign(volume=float("nan")),
    )
    road = Run(data, {"scope.holidays": "US"}).corridor
    assert road.locations["milepost_mi"].is_monotonic_increasing
    assert any(note.code == "scope.order_by_queues" for note in road.notes) == asked


def test_the_analysts_word_overrules_the_queues():
    data = corridor_data(plant_year(2, 120), 24)
    road = Run(data, {"scope": {"holidays": "US", "mileposts": "decrease"}}).corridor
    assert road.locations["milepost_mi"].is_monotonic_decreasing
    assert not any(note.code.startswith("scope.order") for note in road.notes)


def test_a_format_1_study_keeps_its_order_and_is_told_of_the_doubt(shared):
    data = read(shared / "data" / "corridors" / "arizona_i10")
    assert list(Run(data).corridor.locations["location"]) == ["139", "84", "78", "137"]
    kept = Run(data, from_format_1("scenarios", {})).corridor
    assert list(kept.locations["location"]) == ["137", "78", "84", "139"]
    assert any(note.code == "scope.order_doubted" for note in kept.notes)
