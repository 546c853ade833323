import pandas as pd
import pytest

from scenarist.analysis.activities.attributes import find_attributes


def levels_of(key, values, new=None):
    (attribute,) = find_attributes(pd.DataFrame({key: pd.array(values, "str")}))
    positions = attribute.positions(pd.Series(pd.array(new or values, "str")))
    return [attribute.levels[at] if at >= 0 else None for at in positions], attribute.levels


def test_ages_are_banded_and_refusals_are_not_babies():
    found, _ = levels_of("age", ["5", "16", "24", "25", "90", "-7", None])
    assert found == [
        "Under 16",
        "16 to 24",
        "16 to 24",
        "25 to 34",
        "75 or more",
        *["Not stated"] * 2,
    ]


def test_counts_keep_their_small_values():
    assert levels_of("vehicles", list("01297"))[1] == ("0", "1", "2", "3 or more")


def test_income_bands_are_in_order_of_money():
    bands = ("Less than $10,000", "$10,000 to $14,999", "$75,000 to $99,999", "$200,000 or more")
    assert levels_of("income", sorted(bands))[1] == bands


def test_other_numbers_fall_in_fifths():
    found, levels = levels_of("income", [str(1000 * n) for n in range(100)])
    assert levels[:2] == ("Under 20,000", "20,000 to 39,999")
    assert pd.Series(found).value_counts().tolist() == [20] * 5


def test_new_values_match_in_any_case_and_strange_ones_match_nothing():
    found, _ = levels_of("gender", ["Male", "Female", "female", "Female"], ["MALE", "female", "F"])
    assert found == ["Male", "Female", None]


@pytest.mark.parametrize("values", [["same"] * 40, [f"name {n}" for n in range(40)], [None] * 3])
def test_a_column_that_makes_no_few_groups_is_no_attribute(values):
    assert find_attributes(pd.DataFrame({"remark": pd.array(values, "str")})) == ()
