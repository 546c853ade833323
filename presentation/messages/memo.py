"""What can be wrong with the memo's template."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "not_a_template": "{file} is not a Word document or template. Save it as .docx or .dotx, "
    "without macros.",
    "template_large": "{file} unpacks to over {most} MB. Remove its large pictures.",
    "two_templates": "{files:list} are both templates. Keep one.",
}
