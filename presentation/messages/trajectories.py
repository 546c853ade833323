"""What can go wrong between a study's fixes and its clusters."""

from scenarist.presentation.messages import Advised, Messages
from scenarist.presentation.trajectories.wording import left_out, setting
from scenarist.presentation.wording import listed

MESSAGES: Messages = {
    "not_a_time": "{given!r} is not a local time. Write it as 2024-03-06 or 2024-03-06 07:30.",
    "not_an_area": "The area cannot be {given!r}. Give west, south, east and north, such as "
    "-8.7,41.1,-8.5,41.2.",
    "rounds_conflict": Advised(
        "Rounds are for optics, and give their own numbers of neighbours.",
        command="Leave out --rounds, or else --method and --min-neighbours.",
    ),
    "three_weights": "The weights cannot be {given!r}. Give three numbers, such as 1,1,2.",
    "too_many_trips": "The files hold {n:,} trips; the limit is {limit:,}. Check which column "
    "names the trip, or give fewer files.",
    "no_steps": Advised(
        "No track has two fixes at different times.",
        page="Check which columns hold the trip and the time, on the Data step.",
        command="Check which columns hold the trip and the time, and name them with --column.",
    ),
    "undated": Advised(
        "The files have no dates and times to filter by.",
        page="Clear the time filters on the Trips step.",
        command="Leave out the time filters.",
    ),
    "none_left": Advised(
        lambda reasons, **_: f"No trip is left: {left_out(reasons)}.",
        page="Loosen the filters or the longest gap on the Trips step, and check which "
        "column names the trip.",
        command="Loosen the filters or the longest gap, and check which column names the trip.",
    ),
    "one_trip": "There is only one trip, and clustering needs several. Add files, loosen the "
    "filters, or check which column names the trip.",
    "clusters_changed": "Nothing was kept, as the clusters had just changed. Pick among these.",
    "not_a_course": "A course cannot be {given!r:.40}. It is {n} points, each written x y, with "
    "commas between them.",
    "not_a_split": "A split cannot be {given!r}. Give a cluster's number and a distance, and if "
    "you wish eps and the neighbours: 2:route or 2:route:800:5.",
    "splits_conflict": Advised(
        "Only whole trips can be split.", command="Leave out --split, or --method."
    ),
    "no_such_cluster": lambda given, valid, **_: (
        f"There is no cluster {given!r:.40} to split: there is {listed(valid, 30) or 'none'}."
    ),
    "kept_cluster_gone": "Round {round} keeps its cluster {kept}, but finds {found:# cluster} in "
    "these trips. Undo that round, or restore the files and filters that it was saved with.",
    "no_segments": Advised(
        lambda shortest, frame, **_: (
            f"No trip has a straight part {setting(shortest, frame, 'metric')} long."
        ),
        page="Lower the scale or the shortest segment, under “Partition and weights”.",
        command="Lower the scale (--scale) or the shortest segment.",
    ),
    "needs_times": Advised(
        "The method '{method:title}' needs times, and the files have none.",
        page="Look for whole trips or corridors, or choose the time column on the Data step.",
        command="Use optics or traclus, or choose the time column with --column time=NAME.",
    ),
    "too_many_positions": Advised(
        "A time step of {step:g} s gives {n:,} positions; the limit is {limit:,}.",
        page="Lengthen the step (“Compare every”), or filter the trips.",
        command="Lengthen the step (--step-seconds), or filter the trips.",
    ),
    "too_many_pairs": Advised(
        "Trips are this near one another more than {limit:,} times, which is the limit.",
        page="Lower the distance, lengthen the time step, or filter the trips.",
        command="Lower the distance (--eps), lengthen the time step, or filter the trips.",
    ),
    "too_crowded": Advised(
        "The trips overlap in more than {limit:,} ways at one moment, which is the limit.",
        page="Lower the distance, or use convoys, which suit dense traffic.",
        command="Lower the distance (--eps), or use convoys, which suit dense traffic.",
    ),
    "rectangles_too_small": Advised(
        "The rectangles are too small for so large an area.", "Widen them.", "Raise --eps."
    ),
}
