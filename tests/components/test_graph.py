import re
from datetime import date
from urllib.request import urlopen
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from scenarist.components.graph import figure, graph
from scenarist.presentation import charts
from scenarist.presentation.clicks import Runs, Sets
from tests.exports.test_document import every_mark


def test_every_mark_makes_a_figure_that_plotly_accepts():
    for chart in every_mark():
        assert go.Figure(figure(chart)).data


def test_names_stay_text_and_ids_stay_categories():
    bars = charts.Bars(["0970", "<b>007</b>"], [1, 2], "<i>%{x}</i>")
    drawn = figure(charts.Chart("", [bars]))
    assert drawn["data"][0]["x"] == ["0970", "&lt;b&gt;007&lt;/b&gt;"]
    assert drawn["data"][0]["name"] == "&lt;i&gt;%{x}&lt;/i&gt;"
    assert drawn["layout"]["xaxis"]["type"] == "category"


def test_a_maps_plain_lines_are_one_picture_in_their_true_places_under_its_points():
    road = charts.Line([0, 1, np.nan, 2, -104.98765], [5, 6, np.nan, 7, 8], width=1, hover=False)
    axis, stop = charts.Axis(limits=(0, 9)), charts.Points([1], [6])
    drawn = graph(charts.Chart("", [road, stop, road], axis, axis, aspect=1)).figure
    (image,) = drawn["layout"]["images"]
    svg = ElementTree.fromstring(urlopen(image["source"]).read())
    pens, *steps = zip(*re.findall(r"([ML])(\d+) (\d+)", svg[0].get("d")), strict=True)
    across, down = np.array(steps, float) / float(svg.get("viewBox").split()[-1])
    assert pens == tuple("MLML") and svg[0].get("stroke") == road.colour
    assert image["x"] + across * image["sizex"] == pytest.approx([0, 1, 2, -104.98765], abs=1e-4)
    assert image["y"] - down * image["sizey"] == pytest.approx([5, 6, 7, 8], abs=1e-4)
    assert [trace["mode"] for trace in drawn["data"]] == ["markers", "lines"]


def test_dates_make_a_date_axis():
    line = charts.Line(pd.date_range("2024-01-01", periods=2), [1, 2])
    assert figure(charts.Chart("", [line]))["layout"]["xaxis"]["type"] == "date"


def test_marks_that_share_a_name_share_one_legend_entry():
    lines = [charts.Line([0], [0], name) for name in ("a", "a", "", "b")]
    shown = [trace["showlegend"] for trace in figure(charts.Chart("", lines))["data"]]
    assert shown == [True, False, False, True]


def test_a_band_is_not_drawn_across_unknown_values():
    band = charts.Band(range(5), [0, 0, np.nan, 0, 0], [1] * 5)
    outlines = [list(trace["x"]) for trace in figure(charts.Chart("", [band]))["data"]]
    assert outlines == [[0, 1, 1, 0], [3, 4, 4, 3]]


def test_no_chart_offers_to_send_itself_to_a_cloud():
    assert graph(charts.Chart("", [])).config["showSendToCloud"] is False


def test_each_point_and_cell_carries_what_a_click_on_it_means():
    clicks = [Sets({"clustering.k": 3, "view.day": date(2024, 5, 7)}), Runs("split", "Rain"), None]
    marks = [
        charts.Points([1, 2, 3], [1, 2, 3], clicks=clicks),
        charts.Heat([1, 2, 3], [0], [[1, 2, 3]], clicks=[clicks]),
    ]
    points, cells = go.Figure(figure(charts.Chart("", marks))).data
    meant = [
        {"changes": [[["clustering", "k"], 3], [["view", "day"], "2024-05-07"]]},
        {"action": "split", "argument": "Rain", "repeats": False},
        None,
    ]
    assert list(points.customdata) == list(cells.customdata[0]) == meant


def test_a_long_name_leaves_its_chart_room():
    names = [f"{'Heavy demand ' * 6}on {day}" for day in ("Monday", "Friday")]
    drawn = figure(charts.Chart("Days", [charts.Bars(names, [1, 2], name=names[0])]))
    shown = list(drawn["layout"]["xaxis"]["labelalias"].values())
    assert max(map(len, shown)) <= 44 and len(set(shown)) == 2


def test_a_legend_wraps_a_long_name_and_keeps_every_word():
    long = "Not covered by the incident log or the weather data"
    drawn = figure(charts.Chart("", [charts.Line([0], [0], name) for name in (long, *"abcd")]))
    assert drawn["data"][0]["name"] == "Not covered by the incident log or<br>the weather data"


def test_the_left_margin_grows_with_the_names_but_leaves_the_chart_room():
    def left(name):
        bars = charts.Bars([name], [1], horizontal=True)
        return figure(charts.Chart("", [bars]))["layout"]["margin"]["l"]

    assert left("A") == left("A\nB\nC\nD\nE") < left("Heavy demand") < left("Heavy " * 40) < 200
