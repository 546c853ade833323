"""What can be wrong with a study's list of periods."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "unnamed": "A study of several periods needs the times of each.",
    "not_typed": "Type the period, such as 15:30-18:30, then add it.",
    "repeated": "The study has that period already.",
}
