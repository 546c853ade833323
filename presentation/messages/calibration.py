"""Targets, links and verdicts."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "no_targets": "{folder} has no {name}. Give first the folder that `scenarist select` wrote, "
    "then the simulation output.",
    "damaged_targets": "{file} is damaged, or from another version. Run `scenarist select` again.",
    "no_output": "No simulation output was given. Name it after the folder, or fill in {template}.",
}
