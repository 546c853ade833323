import pytest

from scenarist.analysis.errors import InputError
from scenarist.analysis.settings import StudySettings


def test_a_change_leaves_the_original_alone():
    settings = StudySettings()
    assert settings.changed({"seed": "7"}).seed == 7
    assert settings.seed == 0


def test_a_key_with_dots_is_reached_by_its_parts():
    path = ("reading", "files", "a.b.csv", "columns", "time")
    changed = StudySettings().changed({path: "stamp"})
    assert changed.reading.files["a.b.csv"].columns == {"time": "stamp"}
    assert changed.at(path) == "stamp"
    assert StudySettings().at(path) is None


def test_none_restores_the_default():
    assert StudySettings(units="metric").changed({"units": None}).units == "us"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"reading.colour": 1}, "no setting called reading.colour"),
        ({"units": "furlongs"}, "'furlongs'.*'us' or 'metric'"),
        ({"seed.deeper": 1}, "no setting called seed.deeper"),
    ],
)
def test_a_bad_setting_is_named(changes, words):
    with pytest.raises(InputError, match=words):
        StudySettings().changed(changes)


@pytest.mark.parametrize(
    "values",
    [{"timezone": "UTC"}, {"reading": {"time_zone": "UTC"}}],
    ids=["misplaced", "misspelt"],
)
def test_an_unknown_setting_gets_the_name_that_was_meant(values):
    with pytest.raises(InputError, match=r"Did you mean reading\.timezone\?"):
        StudySettings.parse(values)
