"""What can be wrong with a study's list of periods."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "unnamed": "A study of several periods needs the times of each.",
    "repeated": "The study has that period already.",
}
