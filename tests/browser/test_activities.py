import pandas as pd

from scenarist.examples.activities import write_example


def test_from_dropped_diaries_to_memberships_for_new_persons(analyst, tmp_path):
    write_example(tmp_path, seed=1, stations=150)
    analyst.new_study("activities").upload(*tmp_path.glob("simulated_*"))
    assert "has 150 diaries" in analyst.step("Diaries").text() and "96 slices" in analyst.text()
    assert "Low and high gap penalties put" in analyst.step("Alignment").text()
    assert "3 clusters have an average silhouette" in analyst.step("Clusters").toggle("3").text()

    analyst.step("Patterns").unfold("Rename the clusters").type("Cluster 1", "<b>Homebodies</b>")
    assert "1. <b>Homebodies</b>" in analyst.text()

    assert "1. <b>Homebodies</b>" in analyst.toggle("4").text()
    analyst.toggle("3")

    analyst.step("Persons").choose("Pattern", "1. <b>Homebodies</b>")
    assert "150 diaries. A person" not in analyst.text()
    assert "Gender, crisp" in analyst.choose("Attribute", "Gender").text()
    memberships = pd.read_csv(analyst.download("Download all"))
    assert (len(memberships), memberships["cluster"].nunique()) == (150, 3)

    new = tmp_path / "new.csv"
    new.write_text("id,age,employment\n1,9,Student\n2,80,Retired\n", encoding="utf-8")
    assert (
        "given to 2 new persons" in analyst.step("Model").upload(new, file_set="new_persons").text()
    )
    assert "Which attributes matter" in analyst.text()
    assert analyst.errors() == []
