"""The choices made where the guidance leaves one open."""

from scenarist.analysis.scenarios.calibration.bands import FEWEST_DAYS
from scenarist.analysis.scenarios.calibration.seeds import FEWEST_SEEDS
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.presentation.blocks import Block, Bullets, Heading
from scenarist.presentation.titles import MEASURE_TITLES
from scenarist.presentation.wording import listed


def convention_section(study: SimulationStudy) -> list[Block]:
    measures = listed(MEASURE_TITLES[measure].lower() for measure in study.corridor.key_measures)
    conventions = [
        "Times are the corridor's wall clock and mark the start of an interval. A period belongs "
        "to the date on which it starts.",
        "A missing reading is never a zero. Time that an incident log or a rain gauge does not "
        "cover is unknown, so such days are left out. Volumes add up; speeds are weighted by "
        "volume.",
        f"A day's score is its mean absolute difference from its scenario's mean, as a share of "
        f"that mean, over {measures} at every location and interval. By FHWA's rule the lowest "
        "score wins, and the earliest day in a tie. A day with estimated readings is chosen only "
        "if its scenario has no complete day.",
        "Balanced days keep the scenarios and their weights, but are chosen together so that "
        "they match all days in travel time, delay and the screened benefit of alternatives.",
        "A scenario's weight is its share of the days used"
        + (
            ", with each month and weekday counting as it does in the calendar, as far as the "
            "record allows."
            if study.settings.weighting == "calendar"
            else "."
        ),
        "Bands are centred on the representative day, use the sample standard deviation of all the "
        f"scenario's days, and stop at zero. A scenario of fewer than {FEWEST_DAYS} days has none.",
        "The criteria judge each run by itself. A simulated series that lacks an interval fails. "
        "GEH is taken hour by hour from the start of the period, and on its last whole hour.",
        f"The runs needed are (t × s ÷ (tolerance × mean))², rounded up, from {FEWEST_SEEDS} seeds "
        "or more, with the two-sided 95% value of Student's t.",
    ]
    return [
        Heading("Conventions"),
        "The method follows FHWA's Traffic Analysis Toolbox, Volume III (2019, FHWA-HOP-18-036). "
        "Its formulas were checked against a separate coding of them, not against FHWA's worked "
        "example.",
        Bullets(conventions),
    ]
