"""Why a click was refused."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "unknown_command": "That cannot be done on this page. Reload it and try again.",
    "not_ready": "The results are still being worked out. Try again when they show.",
    "no_mapping": "Pick a saved mapping first.",
    "file_gone": "{file} is no longer in this study.",
}
