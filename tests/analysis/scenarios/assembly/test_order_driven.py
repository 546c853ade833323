from dataclasses import replace

import pytest

from scenarist.examples.freeway.records import corridor_data
from scenarist.examples.freeway.year import plant_year
from tests.analysis.scenarios.made import Run


@pytest.mark.parametrize(("direction", "doubted"), [("N", False), ("S", True)])
def test_an_order_that_the_queues_contradict_is_doubted(direction, doubted):
    """The simulated road runs towards higher mileposts, as a southbound road usually does not."""
    data = corridor_data(plant_year(2, 120), 24)
    data = replace(
        data,
        stations=data.stations.assign(direction=direction),
        detectors=data.detectors.assign(volume=float("nan")),
    )
    notes = Run(data, {"scope.holidays": "US"}).corridor.notes
    assert any(note.code == "scope.order_doubted" for note in notes) == doubted
