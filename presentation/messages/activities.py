"""What is assumed, or can go wrong, between a survey's tables and its patterns."""

from scenarist.presentation.messages import Advised, Messages
from scenarist.presentation.wording import counted, listed

# Why a diary is not used, as the screen and left_out.csv have it.
LEFT_OUT = {
    "episodes_overlap": "Its episodes overlap for over 12 hours, as if of several days",
    "episode_reversed": "An episode ends before it starts",
    "episode_untimed": "An episode has no start time",
    "trips_overlap": "Trips overlap",
    "trip_reversed": "A trip arrives before it departs",
    "trip_untimed": "A trip has no departure or arrival time",
    "away": "No trips, and not at home",
    "patchy": "Over a quarter of the day is not recorded",
    "no_diary": "No diary in the files",
    "not_weekday": "Not a weekday",
    "not_weekend": "Not a weekend",
    "one_activity": "One activity all day",
}

MESSAGES: Messages = {
    "example_too_large": "An example has at most {limit:,} diaries. Ask for fewer days.",
    "slice_length": "A slice cannot be {given} minutes long. Use {valid:list or}.",
    "repeated_diaries": "The {form} of {n:# person} are not used: another file has their diaries.",
    "days_at_home": "With no trips, and so taken as spent at home: {n:# day}.",
    "sent_home": "With no trip back from an activity that this survey shows is not kept up "
    "overnight, and so taken to go home after its usual length: {n:# day}.",
    "unlisted": "{n:# person with a diary is/persons with diaries are} not in the table of "
    "persons, such as {example!r:.40}.",
    "no_weight": "{n:# diary has/diaries have} no weight above 0: given memberships, but counted "
    "in no share.",
    "gaps": '{n:# diary has/diaries have} gaps, which count as an activity of their own, "{name}".',
    "too_many_places": "The {n:,} different places are not used: up to {limit} kinds of place, "
    "such as home and work, can be.",
    "persons_differ": "In {files:list}, most diaries' persons are not in the table of persons: a "
    "diary has {diarist!r:.40} and the table has {listed!r:.40}. Choose the same id in both, or "
    "remove the table.",
    "few_weights": Advised(
        "{n:,} of the {total:,} diaries have no survey weight above 0.",
        page="Check the column of weights, or turn the weights off on the Diaries step.",
        command="Check the column of weights, or turn the weights off (--no-weights).",
    ),
    "no_diaries": "There are no diaries in {files:list}. Add a file of episodes (person, start, "
    "end, activity), of trips, or with a column for each time slice.",
    "too_many_diaries": "There are {n:,} diaries in {files:list}, and the limit is {limit:,}. "
    "Keep one region or one year.",
    "too_many_activities": "There are {n:,} different activities in {files:list}, and the limit "
    "is {limit}. Choose the column that has the activity's category.",
    "mostly_unusable": lambda n, total, files, reason, example: (
        f"{n:,} of the {total:,} diaries in {listed(files)} cannot be used. {LEFT_OUT[reason]} "
        f"(as for the person {example!r:.40}). Check the columns of times and of the diary day, "
        "and whether the file holds episodes or trips."
    ),
    "no_day_types": "The files do not say which diaries are of a {days}. Add a column with the "
    "date or the day of the week, or use all days.",
    "all_left_out": lambda reasons, **_: (
        f"Every diary is left out ({listed(LEFT_OUT[reason].lower() for reason in reasons)}). "
        "Use all days and all diaries."
    ),
    "one_day": "There is only one distinct day in {n:# diary/diaries}, so nothing can be "
    "clustered. Add diaries, or check the activity column.",
    "too_many_states": "The diaries hold {n:,} different pairs of an activity and a place, and "
    "the limit is {limit:,}. Merge similar activities, or set the location weight to 0.",
    "all_collapse": Advised(
        "With a fuzziness exponent of {exponent:g} the clusters collapse into one "
        "another at every k, so the memberships would mean nothing.",
        page="Lower or empty the exponent, under “Expert settings” on the Clusters step.",
        command="Lower the exponent, or leave it out.",
    ),
    "no_clusters": "No distinct clusters can be found: under these alignment settings the diaries "
    "are all about equally alike. Raise the gap penalties, or merge similar activities.",
    "k_too_large": "There cannot be {k} clusters: there are only {distinct} distinct diaries. Ask "
    "for fewer.",
    "k_collapses": "With {k} clusters and a fuzziness exponent of {exponent:g}, clusters collapse "
    "into one another, so the memberships would mean nothing. Lower the exponent, or use "
    "k = {usable:list or}.",
    "model_needs_persons": "The model needs a table of persons, with such columns as age and "
    "employment.",
    "model_needs_attributes": Advised(
        "The model needs attributes.",
        page="Choose some of the persons' columns for it.",
        command="Choose some of the persons' columns for it, with --attributes.",
    ),
    "few_households": "Fitting and testing a model takes at least {least} households.",
    "too_many_terms": "The model's attributes have {n} levels in all, and the limit is {limit}. "
    "Choose fewer attributes.",
    "no_such_attribute": lambda name, valid, **_: (
        f"The persons have no attribute called {name!r}. "
        f"Use {listed(valid, 30, 'or') or 'a table of persons'}."
    ),
    "no_model": "The persons in {files:list} cannot be given memberships. {why}",
    "no_attributes": "There are no persons with any of the model's attributes in {files:list}. "
    "Give it a row a person, with columns for {lacking:list}.",
    "refitted": "The new persons have no {lacking:list 12 or}, so the model was fitted again "
    "without: its hit rate is {hit_rate:.0%}.",
    "strange_values": "In {files:list}, {label:lower} has values that the survey does not, such "
    "as {example!r:.40}. Write them as the survey does ({levels:list 12 or}), or remove the "
    "column.",
    "unknown_values": lambda label, n, examples: (
        f"{label} is blank or unlike any in the survey for {counted(n, 'person')}"
        f"{''.join(f', such as {text!r:.40}' for text in examples)}; the survey's mix stands in."
    ),
}
