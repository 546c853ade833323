"""What is done with the columns of the analyst's own table."""

from scenarist.presentation.messages import Advised, Messages

MESSAGES: Messages = {
    "in_file": "{file}: {why}",
    "no_column": "{file} has no column called {name!r:.60}. Its columns are {names:list 12}.",
    "too_many_events": "At most {most} columns can mark events. Unmark some.",
    "nothing_to_cluster": Advised(
        "{file} has no column to cluster: {why:list}.",
        page="Say which columns hold numbers or categories, on the Columns step.",
        command="Say which columns hold numbers or categories, with --numeric or --categorical.",
    ),
    "not_numbers": Advised(
        "{name} in {file} cannot be used as a number: it holds {holds}.",
        page="Make it a category, on the Columns step.",
        command="Use it as a category instead.",
    ),
    "order_lacks": Advised(
        "The order given for {name} lacks {values:list}.",
        page="Add them to it, on the Columns step.",
        command="Add them to it.",
    ),
    "not_clustered": "Not clustered: {columns:list}.",
    "because": "{name} ({why})",
    "the_id": "{name} (the id)",
    "asked": "{name} (as asked)",
    "copies": "Most rows are given more than once. Each was clustered once, and its copies "
    "({n:# row} in all) take its cluster.",
    "empty_rows": "Given no cluster, for want of any value: {n:# row}.",
}
