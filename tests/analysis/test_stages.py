import pickle

import pytest

from scenarist.analysis.settings import StudySettings
from scenarist.analysis.stages import FileSet, Study, quick_stage, stage
from scenarist.workspace.kinds import KEYS, kind_named


class Counted(Study[StudySettings]):
    extra = FileSet()

    @stage
    def doubled(self):
        from math import prod

        self.progress(0, "Doubling")
        return [prod(pair) for pair in [(2, self.settings.seed)]]

    @quick_stage
    def labelled(self):
        return [(self.settings.units, n, self.extra) for n in self.doubled]

    @stage
    def with_all_settings(self):
        return str(self.settings)

    @stage
    def through_a_method(self):
        return self.hidden()

    @stage
    def with_the_study(self):
        return str(self)

    def hidden(self):
        return self.settings.seed


def test_a_stage_depends_on_just_what_it_mentions():
    doubled, labelled = (each.inputs(Counted) for each in (Counted.doubled, Counted.labelled))
    assert (doubled.stages, doubled.sections, doubled.modules) == ((), {"seed"}, ("math",))
    assert (labelled.stages, labelled.sections) == ((Counted.doubled,), {"units"})
    assert labelled.file_sets == ("extra",)


def test_a_stage_that_is_handed_all_settings_depends_on_all():
    assert Counted.with_all_settings.inputs(Counted).sections is None


@pytest.mark.parametrize("hiding", [Counted.through_a_method, Counted.with_the_study])
def test_a_stage_cannot_hide_what_it_uses(hiding):
    with pytest.raises(TypeError, match="hides what it depends on"):
        hiding.inputs(Counted)


def test_a_stage_is_computed_once_and_travels_by_name():
    reports = []
    study = Counted(StudySettings(seed=4), str.upper, lambda *report: reports.append(report))
    assert study.labelled == [("us", 8, "EXTRA")]
    assert study.doubled == [8] and len(reports) == 1
    assert pickle.loads(pickle.dumps(Counted.doubled)) is Counted.doubled


def test_a_variant_shares_the_stages_that_its_settings_do_not_touch():
    study = Counted(StudySettings(seed=4), str.upper)
    assert study.labelled == [("us", 8, "EXTRA")]
    metric = study.variant(StudySettings(seed=4, units="metric"))
    assert metric.labelled == [("metric", 8, "EXTRA")] and metric.doubled is study.doubled
    assert study.variant(StudySettings(seed=5)).doubled == [10]


@pytest.mark.parametrize("key", KEYS)
def test_no_real_stage_is_recomputed_for_every_setting(key):
    study = kind_named(key).study
    assert [each.name for each in study.stages() if each.inputs(study).sections is None] == []
