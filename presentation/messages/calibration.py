"""Targets, links and verdicts."""

from scenarist.presentation.messages import Advised, Messages

MESSAGES: Messages = {
    "no_targets": "{folder} has no {name}. Give first the folder that `scenarist select` wrote, "
    "then the simulation output.",
    "no_series": "No series is called {names:list}, so it does not decide. Name one as {example}.",
    "no_seed": "No day has a seed {seed}, so each day's middle seed gives its verdict.",
    "out_of_date": "These results are out of date: `scenarist select` has since changed the days "
    "or their targets. Run `scenarist calibrate` again.",
    "damaged_targets": "{file} is damaged, or from another version. Run `scenarist select` again.",
    "no_output": "No simulation output was given. Name it after the folder, or fill in {template}.",
    "no_scenario": "No scenario with a day is called {text!r:.80}. Use the number of "
    "{known:list 20 or}.",
    "no_bottleneck": "The bottleneck {name!r:.80} is not in this study. Choose {known:list 12 or}, "
    "or leave it empty.",
    "nothing_observed": "{file} has nothing that was observed at its locations. The study has "
    "{have:list}. Start from the template.",
    "no_base": Advised(
        "The alternatives are {names:list}, and none is called {asked}.",
        page="Say which one is today's road, under “Base alternative” on the Calibrate step.",
        command="Say which one is today's road with --base.",
    ),
    "station_twice": "{file} gives {station} twice. Keep one row, with the link that the station "
    "stands on.",
    "odd_lanes": "{file} gives {station} {lanes:g} lanes. Give a whole number from 1 to {most}, or "
    "leave it empty.",
    "no_links": "{file} gives a link to none of the study's stations, which are {ids:list}. Start "
    "from the links template.",
    "unknown_stations": "Not in the study: {names:list}.",
    "unlinked": "No link, so left out of the simulators' files: {ids:list}.",
}
