import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.activities.model import fit_model, sample_of
from scenarist.analysis.activities.terms import design_matrix
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import silent
from scenarist.presentation.activities.names import cluster_names
from scenarist.presentation.activities.tables import coefficient_table
from scenarist.presentation.messages import worded

QUICK = {"fuzzy.max_k": 5, "fuzzy.starts": 4, "choice.k": 5}


@pytest.fixture
def survey(study, simulated):
    episodes, persons, _ = simulated
    return lambda changes=(), **more: study(
        QUICK | dict(changes), **{"episodes": episodes, "persons": persons, **more}
    )


def test_attributes_that_drive_the_day_predict_it(survey):
    accuracy = survey().study.model.logit.accuracy
    assert accuracy.hit_rate > accuracy.baseline_hit_rate + 0.15
    assert accuracy.rho_squared > 0.2


def test_noise_that_a_model_can_memorise_scores_no_better_than_no_model(survey, simulated):
    random = np.random.default_rng(0)
    noise = {f"noise{n}": random.choice(list("abcdefghij"), 400) for n in range(10)}
    run = survey({"model.attributes": list(noise)}, persons=simulated[1].assign(**noise))
    accuracy = run.study.model.logit.accuracy
    assert accuracy.rho_squared < 0
    assert accuracy.hit_rate < accuracy.baseline_hit_rate


def test_columns_that_describe_the_diary_stay_out_unless_asked_for(survey, simulated):
    run = survey(persons=simulated[1].assign(kind_of_day=simulated[2]))
    assert "kind_of_day" in [attribute.key for attribute in run.study.diaries.attributes]
    assert "kind_of_day" not in [a.key for a in run.study.model.logit.attributes]


def test_new_persons_get_memberships_from_the_attributes_that_they_have(survey):
    new = pd.DataFrame(
        {"Employment": ["student", "Retired", "Astronaut"] * 300, "day_type": "Weekday"}
    )
    run = survey(new_persons=new)
    prediction, names = run.study.prediction, cluster_names(run.study)
    student, retired, _ = (names[c] for c in prediction.memberships[:3].argmax(axis=1))
    assert student.startswith("School")
    assert retired.startswith("Home")
    drawn = np.bincount(prediction.drawn, minlength=5) / 900
    assert drawn == pytest.approx(prediction.memberships.mean(axis=0), abs=0.05)
    assert "fitted again" in worded(prediction.notes[0])
    assert "300 persons, such as 'Astronaut'" in worded(prediction.notes[1])


@pytest.mark.parametrize(
    ("changes", "new", "words"),
    [
        ({}, "id,shoe\n1,9\n", "no persons with any of the model's attributes in new.csv"),
        ({}, "id,sex\n" + "".join(f"{n},F\n" for n in range(9)), "such as 'F'.*Female or Male"),
        ({"model.attributes": ["height"]}, None, "no attribute called 'height'"),
    ],
)
def test_what_cannot_be_predicted_is_named(survey, changes, new, words):
    with pytest.raises(InputError, match=words):
        survey(changes, new_persons=new).study.prediction


def test_without_persons_there_is_no_model_and_the_study_still_runs(study):
    run = study(diaries="id,sequence\n1,AAAAAAAA\n2,BBBBBBBB\n")
    assert "needs a table of persons" in run.summary()[-1]


def test_attributes_are_ranked_by_what_a_fresh_fit_loses_without_each(survey, simulated):
    noise = np.random.default_rng(0).choice(list("abc"), 400)
    asked = ["employment", "day_type", "noise"]
    persons = simulated[1].assign(noise=noise)
    study = survey({"model.attributes": asked}, persons=persons).study
    assert [(e.attribute.key, e.matters) for e in study.importance][-1] == ("noise", False)
    assert study.importance[0].matters
    full = study.model.logit.accuracy.rho_squared
    for each in study.importance:
        others = [a for a in study.model.logit.attributes if a != each.attribute]
        refitted = fit_model(study.diaries, study.patterns, others, 0, silent)
        assert each.loss == pytest.approx(full - refitted.accuracy.rho_squared, abs=1e-3)


def test_a_level_that_repeats_another_leaves_the_whole_effect_to_it(survey, simulated):
    persons = simulated[1].assign(employment=lambda p: p["employment"].where(p["age"] >= 16))
    new = "id,age,employment\nchild,9,\nadult,40,\nelder,80,Retired\n"
    study = survey(
        {"model.attributes": ["age", "employment"]}, persons=persons, new_persons=new
    ).study
    logit = study.model.logit
    assert "“Employment: Not stated” repeats “Age: Under 16”" in coefficient_table(logit).note
    design = design_matrix(
        sample_of(study.diaries, study.patterns, logit.attributes, 0).levels, logit.terms
    )
    assert np.linalg.matrix_rank(design) == design.shape[1]
    assert [note.values.get("n") for note in study.prediction.notes] == [1]  # the adult alone
