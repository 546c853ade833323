import pandas as pd

from scenarist.examples.table import write_example


def test_a_table_goes_from_upload_to_labels(analyst, scenarist, tmp_path):
    write_example(tmp_path, seed=0, days=90)
    path = tmp_path / "simulated_days.csv"
    analyst.new_study("table").upload(path).step("Columns")
    assert "6 numeric and 1 categorical" in analyst.text()
    analyst.choose("Use of Demand (veh/h)", "Not clustered")
    assert "5 numeric and 1 categorical" in analyst.text()

    analyst.step("Compare")
    assert (
        "clusters is recommended" in analyst.text()
        and "adjusted Rand" in analyst.unfold("Stability").text()
    )
    analyst.choose("Number of clusters", "6").press("Use Ward linkage")
    assert "Using Ward linkage with 6 clusters" in analyst.text()
    assert "Gap statistic of Ward linkage" in analyst.text()

    analyst.step("Clusters").choose("Column shown", "Incident")
    assert "6 clusters cover 90 rows" in analyst.text() and "Incident by cluster" in analyst.text()
    labels = pd.read_csv(analyst.download("Download labels.csv"))
    flags = ("--ignore", "Demand (veh/h)", "--method", "ward", "-k", 6)
    scenarist("cluster", path, *flags, "--out", tmp_path / "out")
    assert labels.equals(pd.read_csv(tmp_path / "out/labels.csv"))
    assert analyst.errors() == []

    analyst.step("Compare").unfold("Comparison settings").type("Fewest clusters", 9)
    assert "cannot exceed" in analyst.type("Most clusters", 5).errors()[-1]
    analyst.type("Fewest clusters", 2).type("Most clusters", 5)
    assert "no result with 6 clusters" in analyst.step("Clusters").text()
    assert "no result" not in analyst.press("Use the recommendation").text()


def test_a_replaced_table_with_other_columns_is_clustered(analyst, tmp_path):
    path = tmp_path / "days.csv"
    table = pd.DataFrame({"flow": [1.5, 2, 3, 9, 10, 12] * 3, "rain": [0.5, 1, 4] * 6})
    table.to_csv(path, index=False)
    analyst.new_study("table").upload(path).step("Columns").type("Weight of rain", 2)
    table.rename(columns={"rain": "snow"}).to_csv(tmp_path / "other.csv", index=False)
    analyst.step("Data").press("Remove days.csv").upload(tmp_path / "other.csv")
    assert "clusters cover 18 rows" in analyst.step("Clusters").text()
    assert "Your choices for rain are not used" in analyst.step("Columns").text()
    assert "Your choices" not in analyst.press("Forget them").text() and analyst.errors() == []
