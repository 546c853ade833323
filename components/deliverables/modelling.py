"""The panels and actions with which the Calibrate and Alternatives steps run a model."""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note as make_note
from scenarist.analysis.scenarios.modelling.schemes import check_schemes, placed
from scenarist.analysis.scenarios.modelling.study import CorridorModelStudy
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.scenarios.simulator_settings import SCHEME_SIZES, Scheme
from scenarist.components import controls
from scenarist.components.downloads import download_button
from scenarist.components.layout import card, fields, folded, note, row
from scenarist.components.step import Action, View
from scenarist.components.tables import table
from scenarist.exports.simulators.installation import sumo_home
from scenarist.presentation.congestion.terms import alternative_title
from scenarist.presentation.messages import worded
from scenarist.presentation.modelling.report import METHOD, SCHEMES, scheme_name
from scenarist.presentation.modelling.tables import fit_table, parameter_summary

_PLACED = ("added_lane", "wider_bottleneck", "ramp_metering")
_TO_TOP: dict[str, Any] = {"data-to-top": True}  # where the result appears


def _obstacle(view: View[CorridorModelStudy]) -> str:
    problem = view.study.surveys.problem or (
        None if sumo_home() else make_note("modelling.no_sumo")
    )
    return worded(problem) if problem else ""


def _fitting(view: View[CorridorModelStudy]) -> dict[str, Any]:
    if view.study.settings.modelling.fit:
        return {}
    drop = max((file.drop for file in view.study.simulated.files), default=0)
    return {"modelling.fit": True, "modelling.after_drop": drop}


def _remove_button() -> Any:
    return controls.set_button("Remove the models", {"modelling": None})


def models(view: View[CorridorModelStudy]) -> Any:
    if not view.study.settings.modelling.fit:
        obstacle = _obstacle(view)
        fit = controls.set_button(
            "Fit the days in SUMO", _fitting(view), "primary", disabled=bool(obstacle), **_TO_TOP
        )
        offer = "Builds the corridor, fits each day and judges it. It takes up to a minute a day."
        return card("No model yet?", note=obstacle or offer, tools=row(fit))
    fits, values = fit_table(view.study), parameter_summary(view.study)
    return card(
        fits.title,
        folded("Each day's fit", note(fits.note), table(fits.frame, fits.formats)),
        folded(values.title, note(f"{METHOD} {values.note}"), table(values.frame)),
        tools=row(download_button("Download models", "models"), _remove_button()),
    )


def while_fitting(view: View[CorridorModelStudy]) -> Any:
    return row(_remove_button()) if view.study.settings.modelling.fit else None


def _typed(view: View[CorridorModelStudy]) -> dict[str, Any]:
    """The form's fields that apply to the kind chosen. Each kind has its own size."""
    kind = view.options.get("scheme_kind") or "added_lane"
    names = {"size": f"scheme_{kind}"}
    if kind in _PLACED:
        last = "meter_vph" if kind == "ramp_metering" else "last"
        names |= {"first": "scheme_first", last: f"scheme_{last}"}
    return {"kind": kind, **{field: view.options.get(option) for field, option in names.items()}}


def scheme_form(view: View[CorridorModelStudy]) -> Any:
    title, study = "Try an alternative in SUMO", view.study
    if obstacle := _obstacle(view):
        return card(title, note=obstacle)
    typed, labels = _typed(view), {place.id: place.label for place in study.targets.places}
    kind, default = typed["kind"], "The main bottleneck"
    stations = {s: labels.get(s, s) for survey in study.surveys.each for s in survey.road.stations}
    titles = {name: words[0] for name, words in SCHEMES.items()}
    inputs = [
        view.select("view.scheme_kind", "Alternative", titles, default=kind),
        view.number(f"view.scheme_{kind}", SCHEMES[kind][1], default=SCHEME_SIZES[kind][0]),
    ]
    if "first" in typed:
        label = "From" if "last" in typed else "Ramp before"
        inputs.append(view.select("view.scheme_first", label, stations, placeholder=default))
    if "last" in typed:
        inputs.append(view.select("view.scheme_last", "To", stations, placeholder=default))
    if "meter_vph" in typed:
        inputs.append(
            view.number("view.scheme_meter_vph", "Rate (veh/h)", placeholder="Holds none back")
        )
    listed = [
        controls.button(f"Remove “{alternative_title(name)}”", "remove_scheme", name, "quiet")
        for name in study.settings.schemes
    ]
    first = "" if study.settings.modelling.fit else " The days are fitted first."
    return card(
        title,
        fields(*inputs),
        row(*listed) if listed else None,
        note=f"It is run on every day.{first} For a design year too, set one on Export.",
        tools=row(controls.button("Run it", "add_scheme", look="primary", **_TO_TOP)),
    )


def _add_scheme(view: View[CorridorModelStudy], _: str) -> ScenarioSettings:
    settings, surveys = view.study.settings, view.study.surveys.required()
    scheme = Scheme.parse(
        {key: value for key, value in _typed(view).items() if value not in ("", None)}
    )
    if settings.other_periods:
        scheme = placed(surveys, scheme)
    if (name := scheme_name(scheme)) in settings.schemes:
        raise InputError("modelling.twice", name=name)
    check_schemes(surveys, [scheme])
    return settings.changed({**_fitting(view), ("schemes", name): scheme.model_dump()})


def _remove_scheme(view: View[CorridorModelStudy], name: str) -> ScenarioSettings:
    return view.study.settings.changed({("schemes", name): None})


ACTIONS = {"add_scheme": Action(_add_scheme), "remove_scheme": Action(_remove_scheme)}
