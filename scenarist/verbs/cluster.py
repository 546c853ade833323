from typing import TYPE_CHECKING, Annotated, Unpack

from scenarist.verbs.keywords import (
    Changes,
    Documents,
    FileArguments,
    Flag,
    Options,
    Pairs,
    Several,
    Text,
    items,
    pairs,
)
from scenarist.verbs.result import Result

if TYPE_CHECKING:
    from scenarist.analysis.notes import Note
    from scenarist.analysis.table.study import TableStudy


def _columns(meaning: str) -> Flag:
    return Flag(meaning, metavar="A,B", repeatable=True)


def cluster(
    files: FileArguments = None,
    *,
    id: Annotated[Text, Flag("The column that names each row.", metavar="COLUMN")] = None,
    categorical: Annotated[Several, _columns("Columns of categories.")] = None,
    ordered: Annotated[Several, _columns("Columns of ordered categories.")] = None,
    numeric: Annotated[Several, _columns("Numbers that were taken for ids.")] = None,
    ignore: Annotated[Several, _columns("Columns to leave out.")] = None,
    weight: Annotated[
        Pairs, Flag("A column's weight (default 1).", metavar="COLUMN=W", repeatable=True)
    ] = None,
    scale: Annotated[Text, Flag("minmax (the default), zscore or none.")] = None,
    method: Annotated[Text, Flag("One method, such as kprototypes. Default: compare all.")] = None,
    k: Annotated[
        int | None, Flag("The number of clusters. Default: compare 2 to 20.", "-k")
    ] = None,
    gamma: Annotated[float | None, Flag("The cost of a mismatched category.")] = None,
    components: Annotated[int | None, Flag("PCAmix components to keep.")] = None,
    documents: Documents = False,
    **options: Unpack[Options],
) -> "Result[TableStudy]":
    """Compare clustering methods on your own table, and label its rows."""
    from pandas import DataFrame

    from scenarist.analysis.clustering.settings import method_flags
    from scenarist.verbs.running import run_study
    from scenarist.workspace.kinds.table import KIND

    changes: Changes = {
        "columns.id": id,
        "clustering.scale": scale,
        "clustering.gamma": gamma,
        "clustering.components": components,
        **method_flags(method, k),
    }
    uses = {"number": numeric, "category": categorical, "ordered": ordered, "ignore": ignore}
    weights = pairs(weight, "--weight", "COLUMN=2", last_sign=True)
    changes |= {("columns", "weights", name): value for name, value in weights.items()}

    def stated_uses(study: "TableStudy") -> Changes:
        return {
            ("columns", "use", name): use
            for use, lists in uses.items()
            for name in _names(lists, list(study.data.profiles))
        }

    def unmet(study: "TableStudy") -> list["Note"]:
        named = {id, *weights, *(name for _, _, name in stated_uses(study))}
        lacking = (note for note in study.rows.notes if note.code == "table.no_column")
        return [note for note in lacking if note.values["name"] in named]

    result = run_study(
        KIND,
        {"files": files},
        changes,
        options,
        documents=documents,
        once_read=stated_uses,
        unmet=unmet,
    )
    # pandas assigns by index, so that is how the labels find their rows.
    if isinstance(files, DataFrame) and len(files) == len(result.labels):
        index = files.index.set_names([None] * files.index.nlevels)
        vars(result)["labels"] = result.labels.set_axis(index)
    return result


def _names(lists: Several, columns: list[str]) -> list[str]:
    """Commas part the names, except where a column has one in its own."""
    from scenarist.analysis.readers.roles import column_named

    with_commas = [column for column in columns if "," in column]
    parts, names = items(",".join(items(lists) or ())) or [], []
    while parts:
        runs = range(len(parts), 1, -1)
        taken = next((n for n in runs if column_named(",".join(parts[:n]), with_commas)), 1)
        names.append(", ".join(parts[:taken]))
        del parts[:taken]
    return names
