import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarist.exports.table_fit import PADDING_POINTS, USUAL_POINTS, fit_table

ROOM = 468
# From Helvetica Bold's published metrics, which are Arial Bold's.
HEADING_EMS = {"Silhouette": 4.834, "Connectivity": 6.057, "BDAE": 2.833, "Minimum": 4.501}


@pytest.mark.parametrize(("count", "shrinks"), [(4, False), (10, True)])
def test_no_heading_breaks_beside_a_long_text(count, shrinks):
    headings = ([*HEADING_EMS] * 3)[:count]
    fit = fit_table([*([name, "0.35"] for name in headings), ["Why", "a few words " * 30]], ROOM)
    assert (fit.type_size < USUAL_POINTS) == shrinks
    for name, width in zip(headings, fit.widths, strict=False):
        assert width - 2 * PADDING_POINTS >= HEADING_EMS[name] * fit.type_size


@given(st.lists(st.lists(st.text(max_size=80), min_size=2, max_size=3), min_size=1, max_size=40))
def test_any_table_is_exactly_as_wide_as_the_page(columns):
    widths = fit_table(columns, ROOM).widths
    assert sum(widths) == pytest.approx(ROOM) and min(widths) > 0
