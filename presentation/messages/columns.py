"""What any study may say of a table: its columns, its dates and numbers, and its questions."""

from collections.abc import Collection

from scenarist.presentation.messages import Advised, Messages
from scenarist.presentation.wording import listed

# Questions that have a flag of their own.
_FLAGS = {"date_order": "--date-order ", "timezone": "--timezone ", "scenario": "--scenario "}


def _answer_with(key: str, choices: Collection[str], **_: object) -> str:
    flag = _FLAGS.get(key, f"--answer {key}=")
    first, *others = choices or ["VALUE"]
    if len(others) == 1:
        return f"Answer with {flag}{first} or {flag}{others[0]}."
    return f"Answer with {flag}{first}" + (f" (or {listed(others, 5, 'or')})." if others else ".")


MESSAGES: Messages = {
    "unanswered": Advised("{file}: {asked:each}", "Answer under the file.", _answer_with),
    "no_choice": "{file}: {key} cannot be {got!r:.60}. Use {choices:list 12 or}.",
}
