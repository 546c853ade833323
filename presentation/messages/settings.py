"""What can be wrong with any study's settings, or with its files as a whole."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "several": "{problems:each}",
    "many_unreadable": "{problems:each} ({more} more files have problems.)",
    "unknown": "There is no setting called {name}.",
    "misspelt": "There is no setting called {name}. Did you mean {meant:list or}?",
    "flag_form": "{flag} takes {form}, not {given!r}.",
    "missing": "The setting {setting} is needed.",
    "refused": lambda setting, value, rule: (
        f"{setting} cannot be {value!r:.80}. {rule.replace('Input should', 'It should')}."
    ),
}
