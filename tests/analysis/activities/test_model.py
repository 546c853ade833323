import numpy as np
import pandas as pd
import pytest
from scenarist.analysis.errors import InputError
from scenarist.presentation.activities.names import cluster_names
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
