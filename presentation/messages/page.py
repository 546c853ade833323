"""Why a click was refused."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "unknown_command": "That cannot be done on this page. Reload it and try again.",
    "not_ready": "The results are still being worked out. Try again when they show.",
    "no_mapping": "Pick a saved mapping first.",
    "not_mapped": "{file} is not being read yet. Settle how it is read, and then "
    "other files can follow it.",
    "file_gone": "{file} is no longer in this study.",
}
