import json
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

from scenarist.analysis.activities.alignment import Scoring, alignment_scores, dissimilarities
from scenarist.analysis.errors import Cancelled


def coded(texts):
    longest = max(map(len, texts))
    rows = [[ord(letter) - 65 for letter in text] + [-1] * (longest - len(text)) for text in texts]
    return np.array(rows, np.int16)


def scoring(match=10, mismatch=0, gap_open=1, gap_extend=0.1, free_ends=False):
    return Scoring(np.where(np.eye(26), match, mismatch), gap_open, gap_extend, free_ends)


def upper(matrix):
    return squareform(matrix, checks=False)


def best_of_all_alignments(a, b, rules):
    """By the definition: try each move, and charge a gap by whether the last move was the same."""

    @cache
    def best(i, j, last):
        options = []
        if i < len(a) and j < len(b):
            options.append(rules.pair_scores[a[i], b[j]] + best(i + 1, j + 1, "pair"))
        for move, di, dj, at_end in (("a", 1, 0, j in (0, len(b))), ("b", 0, 1, i in (0, len(a)))):
            if i + di <= len(a) and j + dj <= len(b):
                cost = rules.gap_extend if last == move else rules.gap_open
                free = rules.free_ends and at_end
                options.append(best(i + di, j + dj, move) - (0 if free else cost))
        return max(options, default=0)

    return best(0, 0, "pair")


def test_a_day_shifted_by_one_slice_scores_seven_matches_less_its_gaps():
    pair = coded(["OOJAADDDD", "OOOJADDDO"])
    assert alignment_scores(pair, scoring())[0, 1] == pytest.approx(68)
    assert alignment_scores(pair, scoring(gap_open=8, gap_extend=3))[0, 1] == 60
    assert dissimilarities(pair, scoring())[0] == pytest.approx([0, 1 - 68 / 90])


@given(
    st.lists(st.text("ABC", min_size=1, max_size=7), min_size=1, max_size=7),
    st.sampled_from([(1, 0.1), (8, 3), (0, 0), (1, 3), (0.123, 0.0456), (900, 900)]),
    st.sampled_from([0, -5]),
    st.booleans(),
)
def test_scores_are_the_best_of_all_alignments(texts, gaps, mismatch, free_ends):
    rules, rows = scoring(10, mismatch, *gaps, free_ends), coded(texts)
    plain = [tuple(row[row >= 0]) for row in rows]
    expected = np.array([[best_of_all_alignments(a, b, rules) for b in plain] for a in plain])
    assert alignment_scores(rows, rules) == pytest.approx(expected, abs=1e-3)
    assert alignment_scores(rows, rules, rows[:2]) == pytest.approx(expected[:, :2], abs=1e-3)


def test_order_does_not_matter_across_blocks():
    random = np.random.default_rng(0)
    rows = np.repeat(random.integers(0, 3, (100, 6)), 4, axis=1).astype(np.int16)
    order = random.permutation(100)
    scores = alignment_scores(rows, scoring())
    assert np.array_equal(alignment_scores(rows[order], scoring()), scores[np.ix_(order, order)])
    assert np.array_equal(alignment_scores(rows, scoring(), rows[order]), scores[:, order])


def test_scores_past_sixteen_bits_do_not_overflow():
    rows = np.zeros((2, 400), np.int16)
    rows[1, 0] = 1
    assert alignment_scores(rows, scoring())[0] == pytest.approx([4000, 3990], abs=0.05)


def test_cancelling_stops_the_work():
    def cancel(done, doing):
        raise Cancelled

    with pytest.raises(Cancelled):
        alignment_scores(coded(["AB"] * 200), scoring(), progress=cancel)


@pytest.mark.parametrize("number", range(11))
def test_scores_equal_biopython(shared, number):
    folder = shared / "reference" / "alignment"
    case = json.loads((folder / "expected_biopython.json").read_text("utf-8"))["cases"][number]
    rules = scoring(
        *(case[key] for key in ("match", "mismatch", "gap_open", "gap_extend")),
        free_ends=not case["end_gaps_charged"],
    )
    rows = coded(pd.read_csv(folder / "input.csv")[case["column"]])
    assert upper(alignment_scores(rows, rules)) == pytest.approx(case["scores"], abs=1e-4)


def test_scores_equal_traminer(shared):
    folder = shared / "reference" / "alignment"
    expected = json.loads((folder / "expected_traminer.json").read_text("utf-8"))
    table = pd.read_csv(folder / "input.csv")
    rates = np.zeros((26, 26))
    letters = coded(["".join(expected["alphabet"])])[0]
    rates[np.ix_(letters, letters)] = expected["trate_costs"]
    for name, column, rules in (
        ("om_indel1_sub2", "sequence", scoring(0, -2, 1, 1)),
        ("om_indel1_sub1", "sequence", scoring(0, -1, 1, 1)),
        ("om_indel1_trate", "sequence", Scoring(-rates, 1, 1)),
        ("hamming", "sequence", scoring(0, -1, 100, 100)),
        ("spells_om_indel1_sub2", "spells", scoring(0, -2, 1, 1)),
    ):
        scores = alignment_scores(coded(table[column]), rules)
        assert -upper(scores) == pytest.approx(expected[name], abs=1e-3), name
