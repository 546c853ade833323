import pytest

from scenarist.analysis.errors import InputError
from scenarist.workspace.kinds import kind_named
from scenarist.workspace.migrations import from_format_1
from scenarist.workspace.settings_file import read_settings, settings_text

KIND = kind_named("climate")


def read(text, folder):
    (folder / "settings.toml").write_text(text, encoding="utf-8")
    return read_settings(folder / "settings.toml", KIND).settings


def test_a_file_written_today_or_by_hand_gets_todays_defaults(tmp_path):
    assert read(settings_text(KIND, KIND.settings(), {}), tmp_path) == KIND.settings()
    assert read('seed = 0\nunits = "us"', tmp_path) == KIND.settings()


def test_a_file_written_by_format_1_keeps_the_defaults_of_its_run(tmp_path):
    then = {"seed": 0, "units": "us", "reading": {"files": {}}, "scope": {}}
    settings = read('seed = 0\nunits = "us"\n[reading.files]\n[scope]', tmp_path)
    assert settings == KIND.settings.parse(from_format_1("climate", then)) != KIND.settings()


def test_a_later_format_is_refused(tmp_path):
    with pytest.raises(InputError, match="newer Scenarist"):
        read("format = 99", tmp_path)
