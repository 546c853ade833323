import json
import tempfile

from tests.conftest import ROOT


def test_the_notebook_runs_to_a_memo(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    names = {}
    for cell in json.loads((ROOT / "docs" / "tour.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert (names["folder"] / "memo.docx").stat().st_size
