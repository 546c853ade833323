import pytest

from scenarist.workspace.kinds import kind_named
from scenarist.workspace.store import Store
from scenarist.workspace.uploads import Arrival, add_files


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "home")


@pytest.fixture
def add(store, tmp_path):
    """Add one file to a study, as a finished upload does."""

    def add_file(study, name, content):
        path = tmp_path / "arrival"
        path.write_bytes(content)
        return add_files(store, study, [Arrival(name, path)], "files")

    return add_file


@pytest.fixture
def study(store, add):
    return add(store.create(kind_named("table"), "I-4 mornings"), "days.csv", b"a,b\n1,2\n3,4\n")
