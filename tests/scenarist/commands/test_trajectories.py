import json
import struct

import docx
import numpy as np
import pandas as pd
import pyogrio.raw
import pytest
from sklearn.metrics import adjusted_rand_score

from scenarist.examples.trajectories import simulate_trips
from scenarist.presentation.titles import TRIP_METHOD_NAMES

SIMULATED = simulate_trips(200, seed=3)
FIXES = SIMULATED.drop(columns=["place", "platoon"]).round({"latitude": 6, "longitude": 6})


@pytest.fixture
def run(scenarist, tmp_path):
    def run(*arguments, files=None, fails=False):
        if files is None:
            FIXES.to_csv(tmp_path / "fixes.csv", index=False)
        paths = [tmp_path / "fixes.csv"] if files is None else files
        done = scenarist(
            "trajectories", *paths, "--out", tmp_path / "out", "--no-documents", *arguments
        )
        assert done.code == (2 if fails else 0), done.err
        if fails:
            return " ".join(done.err.split())
        return pd.read_csv(tmp_path / "out" / "clusters.csv", dtype={"trajectory": str})

    return run


def test_defaults_find_the_planted_places(run):
    places = SIMULATED.groupby("trip_id")["place"].first().to_numpy()
    assert adjusted_rand_score(places[places != ""], run()["cluster"][places != ""]) > 0.9


@pytest.mark.parametrize("method", TRIP_METHOD_NAMES)
def test_every_method_writes_its_files_and_repeats_from_its_settings(run, tmp_path, method):
    found = run("--method", method)
    lines = json.loads((tmp_path / "out" / "clusters.geojson").read_text(encoding="utf-8"))
    assert len(found) == 200
    assert set(found["cluster"]) - {-1} <= {f["properties"]["cluster"] for f in lines["features"]}
    points = np.vstack([f["geometry"]["coordinates"] for f in lines["features"]])
    assert np.abs(points - [-98.3, 39.6]).max() < 0.15
    if method not in ("optics", "traclus"):
        assert (found["cluster"][:5] > 0).all()  # the planted platoon
    assert run("--settings", tmp_path / "out" / "settings.toml", files=[]).equals(found)


def test_rounds_are_saved_and_replayed(run, tmp_path):
    first = run("--min-neighbours", 20, "--eps", 400)
    rounds = run("--rounds", "20,5", "--eps", 400)
    assert 0 < first["cluster"].max() < rounds["cluster"].max()
    assert rounds["cluster"][first["cluster"] > 0].equals(first["cluster"][first["cluster"] > 0])
    assert run("--settings", tmp_path / "out" / "settings.toml", files=[]).equals(rounds)


@pytest.mark.parametrize("flags", [(), ("--method", "flocks", "--eps", 0.01)])
def test_the_report(run, tmp_path, flags):
    run("--documents", *flags)
    text = " ".join(p.text for p in docx.Document(tmp_path / "out" / "report.docx").paragraphs)
    assert ("There is no flock" if flags else "of 200 trips") in text
    trips = json.loads((tmp_path / "out" / "trips.geojson").read_text(encoding="utf-8"))
    assert len(trips["features"]) == 200


def geojson(features):
    return json.dumps({"type": "FeatureCollection", "features": list(features)})


def write_as(layout, folder):
    """The same fixes, as people keep them."""
    stamp = FIXES["time"].dt.strftime
    iso = FIXES.assign(time=stamp("%Y-%m-%dT%H:%M:%SZ"))
    trips = [
        (n, t["time"].tolist(), t[["longitude", "latitude"]].to_numpy().tolist())
        for n, t in iso.groupby("trip_id")
    ]
    if layout == "parquet":
        FIXES.sample(frac=1, random_state=0).to_parquet(folder / "a.parquet", index=False)
    elif layout == "european":
        table = FIXES.assign(time=stamp("%H:%M:%S"), DATE=stamp("%d %b %Y")).rename(
            columns=str.upper
        )
        table.to_csv(folder / "a.csv", index=False, sep=";", decimal=",")
    elif layout == "other names":
        names = ["vehicle.trip.trip_id", "Observed", "gps_lat", "gps_lon"]
        table = FIXES.set_axis(names, axis=1).sample(frac=1, random_state=0)
        table.to_csv(folder / "a.csv", index_label="id")
    elif layout == "geoparquet":
        wkb = [struct.pack("<BIdd", 1, 1, *point) for *_, line in trips for point in line]
        FIXES[["trip_id", "time"]].assign(geometry=wkb).to_parquet(folder / "a.parquet")
    elif layout == "two files":
        FIXES[:3000].to_csv(folder / "a.csv", index=False)
        FIXES[2990:].to_csv(folder / "b.csv.gz", index=False)
    elif layout in ("polyline", "wkt"):
        starts = FIXES.groupby("trip_id")["time"].first().dt.as_unit("s").astype("int64")
        wkt = [f"LINESTRING ({', '.join(f'{x} {y}' for x, y in line)})" for *_, line in trips]
        lines = wkt if layout == "wkt" else [json.dumps(line) for *_, line in trips]
        pd.DataFrame({"TIMESTAMP": starts, "POLYLINE": lines}).to_csv(folder / "a.csv")
    elif layout == "gpx":
        point = '<trkpt lon="{1[0]}" lat="{1[1]}"><time>{0}</time></trkpt>'.format
        tracks = "".join(
            f"<trk><name>{n}</name><trkseg>{''.join(map(point, times, line))}</trkseg></trk>"
            for n, times, line in trips
        )
        (folder / "a.gpx").write_text(
            f'<gpx xmlns="http://www.topografix.com/GPX/1/1">{tracks}</gpx>', encoding="utf-8"
        )
    else:
        lines = [({"id": n, "coordTimes": times}, "LineString", line) for n, times, line in trips]
        points = [
            ({"trip": n, "time": t}, "Point", p)
            for n, times, line in trips
            for t, p in zip(times, line, strict=True)
        ]
        text = geojson(
            {"properties": own, "geometry": {"type": shape, "coordinates": where}}
            for own, shape, where in (lines if layout == "lines" else points)
        )
        (folder / "a.geojson").write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    "layout",
    ["parquet", "geoparquet", "european", "other names", "two files", "polyline", "wkt", "gpx",
     "lines", "points"],
)  # fmt: skip
def test_every_layout_gives_the_same_result(run, tmp_path, layout):
    (tmp_path / "in").mkdir()
    write_as(layout, tmp_path / "in")
    pd.testing.assert_frame_equal(run(files=[tmp_path / "in"]), run())


@pytest.mark.parametrize("form", ["%H:%M:%S", "%Y-%m-%d %H:%M"])
def test_times_without_dates_or_without_seconds_lose_no_fixes(run, tmp_path, form):
    late = FIXES["time"] + pd.Timedelta(hours=16)  # so that some trips cross midnight
    FIXES.assign(time=late.dt.strftime(form)).to_csv(tmp_path / "a.csv", index=False)
    columns = ["trajectory", "cluster", "fixes"]
    assert run(files=[tmp_path / "a.csv"])[columns].equals(run()[columns])


def test_geoparquet_lines_may_have_heights(run, tmp_path):
    lines = [t.assign(z=9.0)[["longitude", "latitude", "z"]] for _, t in FIXES.groupby("trip_id")]
    wkb = [struct.pack(">BII", 0, 1002, len(t)) + t.to_numpy(">f8").tobytes() for t in lines]
    pd.DataFrame({"geometry": wkb}).to_parquet(tmp_path / "a.parquet")
    assert run(files=[tmp_path / "a.parquet"])["fixes"].tolist() == [len(t) for t in lines]


def test_trips_that_only_share_a_name_stay_apart(run, tmp_path):
    FIXES.to_csv(tmp_path / "a.csv", index=False)
    FIXES.assign(latitude=FIXES["latitude"] + 0.3).to_csv(tmp_path / "b.csv", index=False)
    found = run(files=[tmp_path / "a.csv", tmp_path / "b.csv"])
    assert (len(found), found["trajectory"][0]) == (400, "a.csv: 1")


def test_utc_is_shown_and_filtered_on_the_local_clock(run, tmp_path):
    FIXES.rename(columns={"time": "time_utc"}).to_csv(tmp_path / "a.csv", index=False)
    found = run(
        "--timezone", "America/Chicago", "--hours", "01:00-02:00", files=[tmp_path / "a.csv"]
    )
    assert found["start"].equals(run("--hours", "7-8")["start"].str.replace(" 07:", " 01:"))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "id,time,lat\n1,2025-03-05 07:00,41\n", "no column for longitude"),
        ("a.csv", "id,lat,lon\n1,-98.3,39.6\n1,-98.4,39.6\n", "swapped"),
        ("a.csv", "id,t,lat,lon\n1,1,41,\n1,2,42,\n", "no usable position"),
        ("a.csv", "id,time,lat,lon\n1,soon,41,8\n1,later,41,8\n", "no dates and times"),
        ("a.csv", "who,t,lat,lon\na,1,41,8\nb,1,42,8\n", "names each trip"),
        ("a.csv", 'id,polyline\n1,"[[1,2],[3]]"\n', "not a list of points"),
        ("a.gpx", "<gpx><trk>", "cannot be read as GPX"),
        ("a.gpx", "<gpx/>", "no points, lines or tracks"),
        ("a.geojson", '{"features": [3]}', "cannot be read as GeoJSON"),
        ("a.geojson", '{"features": [', "cannot be read as GeoJSON"),
    ],
)
def test_bad_files_are_named_with_the_cause(run, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text, encoding="utf-8")
    message = run(files=[tmp_path / name], fails=True)
    assert name in message
    assert cause in message
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "flags",
    [
        "--eps 0",
        "--hours noon",
        "--area 1,2,3",
        "--from May",
        "--weights 1,1",
        "--rounds x",
        "--split 99",
        "--split 1:a:b:c:d",
    ],
)
def test_bad_flags_are_refused(run, flags):
    assert flags.split()[1] in run(*flags.split(), fails=True)


def test_both_porto_layouts_agree_and_find_the_airport(run, shared, tmp_path):
    folder = shared / "data" / "trajectories" / "porto_taxi"
    points, lines = (run(files=[folder / n]) for n in ("points.csv.gz", "trips_polyline.csv.gz"))
    assert points.equals(lines[:1497])
    features = json.loads((tmp_path / "out" / "clusters.geojson").read_text(encoding="utf-8"))
    ends = np.array([f["geometry"]["coordinates"][-1] for f in features["features"]])
    assert np.abs(ends - [-8.670, 41.237]).max(axis=1).min() < 0.003


@pytest.mark.parametrize(
    ("name", "fewest", "most"),
    [
        ("hurdat2_atlantic", 3, 30),
        ("traclus_paper/elk_1993.csv.gz", 8, 18),
        ("traclus_paper/deer_1995.csv.gz", 1, 3),
    ],
)
def test_defaults_on_real_tracks(run, shared, tmp_path, name, fewest, most):
    """The paper has 13 clusters of elk and 2 of deer."""
    run(files=[shared / "data" / "trajectories" / name])
    assert fewest <= len(pd.read_csv(tmp_path / "out" / "cluster_summary.csv")) <= most


def in_gdal(path):
    """The layer's properties as GDAL reads them, with each feature's WKB type and size."""
    meta, _, shapes, columns = pyogrio.raw.read(path)
    assert meta["crs"] == "EPSG:4326"
    kinds, sizes = zip(*(struct.unpack_from("<xII", shape) for shape in shapes), strict=True)
    return pd.DataFrame(dict(zip(meta["fields"], columns, strict=True))).assign(
        wkb=kinds, points=sizes
    )


def test_gdal_reads_the_destinations_that_the_map_draws(run, tmp_path):
    counts = run().query("cluster > 0")["cluster"].value_counts().sort_index()
    layer = in_gdal(tmp_path / "out" / "clusters.geojson").groupby("shows")
    lines, dots = layer.get_group("typical trip"), layer.get_group("destinations")
    assert (set(lines["wkb"]), set(dots["wkb"])) == ({2}, {4})  # LineString, MultiPoint
    assert dots["points"].tolist() == dots["trips"].tolist() == counts.tolist()


def test_the_trips_layer_gives_both_counts_of_each_corridor(run, tmp_path):
    run("--method", "traclus", "--documents")
    trips = in_gdal(tmp_path / "out" / "trips.geojson")
    summary = pd.read_csv(tmp_path / "out" / "cluster_summary.csv", index_col="cluster")
    every = trips["all_clusters"].dropna().str.split("; ").explode().astype(int).value_counts()
    assert every.to_dict() == summary["trips"].to_dict()
    main = trips["cluster"].value_counts().reindex(summary.index, fill_value=0)
    assert main.to_dict() == summary["main_trips"].to_dict() != every.to_dict()


def test_a_split_cluster_keeps_its_number_in_every_file(run, tmp_path):
    whole, split = run(), run("--split", "1:origin,1a:route:400:2", "--documents")
    assert split["cluster"].equals(whole["cluster"])
    assert set(split.dropna(subset="part")["cluster"]) == {1}
    summary = pd.read_csv(tmp_path / "out" / "cluster_summary.csv").query("cluster == 1")
    members = pd.read_csv(tmp_path / "out" / "members.csv").query("cluster == 1")
    sizes = summary.fillna({"part": ""}).set_index("part")["trips"].to_dict()
    assert sizes == members["part"].fillna("").value_counts().to_dict()
    assert sizes[""] == (whole["cluster"] == 1).sum() > sizes["1a"] >= sizes["1a_1"]
    assert set(in_gdal(tmp_path / "out" / "clusters.geojson")["part"].dropna()) == sizes.keys() - {
        ""
    }
    assert run("--settings", tmp_path / "out" / "settings.toml", files=[]).equals(split)
