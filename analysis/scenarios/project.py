"""Whose study it is, for the head of the memo."""

from typing import Annotated

from pydantic import StringConstraints

from scenarist.analysis.settings import Settings

_Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


class Project(Settings):
    name: _Line = ""
    number: _Line = ""
    author: _Line = ""
    purpose: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] = ""
