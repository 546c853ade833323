"""Every note that the source can raise has words, and the analysis itself has none."""

import ast
import inspect
import pickle
import pkgutil
import re
from collections import Counter
from functools import cache
from importlib import import_module
from string import Formatter

import pytest

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.presentation import messages
from scenarist.presentation.messages import Advised, worded
from tests.conftest import ROOT

FOLDERS = [
    "analysis",
    "callbacks",
    "components",
    "examples",
    "exports",
    "presentation",
    "scenarist",
    "workspace",
]
CATALOGUE = {
    f"{area.name}.{what}": message
    for area in pkgutil.iter_modules(messages.__path__)
    for what, message in import_module(f"{messages.__name__}.{area.name}").MESSAGES.items()
}
AREAS = {code.partition(".")[0] for code in CATALOGUE}
MAKERS = {"InputError", "SettingError", "EditConflict", "WorkerLost", "caution"}


@cache
def nodes():
    paths = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py"))
    trees = {path.relative_to(ROOT): ast.parse(path.read_bytes()) for path in paths}
    return [(path, node) for path, tree in trees.items() for node in ast.walk(tree)]


def text_of(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def makes_a_note(path, call):
    name = getattr(call.func, "id", getattr(call.func, "attr", ""))
    return name in MAKERS or (name == "note" and path.parts[0] == "analysis")


def parts_of(message):
    return list(vars(message).values()) if isinstance(message, Advised) else [message]


def values_needed(message):
    for part in filter(None, parts_of(message)):
        if isinstance(part, str):
            fields = (field for _, field, _, _ in Formatter().parse(part) if field)
            yield from (re.split(r"[.\[]", field)[0] for field in fields)
        else:
            for parameter in inspect.signature(part).parameters.values():
                if parameter.default is parameter.empty and parameter.kind != parameter.VAR_KEYWORD:
                    yield parameter.name


def test_every_code_has_a_message_and_gives_it_its_values():
    faults = []
    for path, call in nodes():
        if not (isinstance(call, ast.Call) and makes_a_note(path, call) and call.args):
            continue
        code, given = text_of(call.args[0]), {keyword.arg for keyword in call.keywords}
        if isinstance(call.args[0], ast.JoinedStr) or (code and code not in CATALOGUE):
            faults.append(f"{path}:{call.lineno} has no message")
        elif code and None not in given:
            # A table adds its own file to a note, and a settings model the setting's path.
            lacking = set(values_needed(CATALOGUE[code])) - given - {"file", "setting"}
            faults += [f"{path}:{call.lineno} lacks {name}" for name in lacking]
    assert faults == []


def test_every_message_is_used():
    used = {text_of(node) for _, node in nodes()}
    assert sorted(CATALOGUE.keys() - used) == []


def test_the_analysis_holds_no_sentence():
    docstrings = {node.value for _, node in nodes() if isinstance(node, ast.Expr)}
    found = [
        f"{path}:{node.lineno}"
        for path, node in nodes()
        if path.parts[0] == "analysis" and node not in docstrings
        if re.search(r"(\b[a-z]+ ){3}[a-z]+[.?]( |$)", text_of(node) or "")
    ]
    assert found == []


def test_no_two_public_classes_share_a_name():
    names = Counter(node.name for _, node in nodes() if isinstance(node, ast.ClassDef))
    assert [name for name, uses in names.items() if uses > 1 and name[0] != "_"] == []


def test_a_page_is_never_told_of_a_flag():
    on_commands_only = ("running.",)
    for code, message in CATALOGUE.items():
        shown = [message.text, message.page] if isinstance(message, Advised) else [message]
        flags = [part for part in shown if isinstance(part, str) and re.search(r" --[a-z]", part)]
        assert not flags or code.startswith(on_commands_only), code


def test_a_setting_is_named_for_its_reader():
    with pytest.raises(InputError) as refusal:
        ScenarioSettings().changed({"scope.leave_out": ["2024-01-02", "2024-01-03", "soon"]})
    assert "scope.leave_out.2 cannot be 'soon'" in str(refusal.value)
    on_page = worded(refusal.value.note, "page")
    assert "“Leave out” cannot be 'soon'" in on_page and "scope." not in on_page


def test_advice_goes_to_the_reader_who_can_take_it(monkeypatch):
    advised = Advised("{n:# day} in {file}: {names:list 2 or}.", "Press it.", "Use --it.")
    monkeypatch.setitem(import_module(f"{messages.__name__}.settings").MESSAGES, "x", advised)
    said = caution(
        "settings.x", "{a}.csv", n=1200, names=["a", note("settings.unknown", name="b"), 3]
    )
    text = "1,200 days in {a}.csv: a, There is no setting called b. or 1 more."
    assert worded(said, "document") == text
    assert (worded(said, "page"), worded(said, "command")) == (
        f"{text} Press it.",
        f"{text} Use --it.",
    )


def test_an_error_keeps_its_data_between_processes():
    error = pickle.loads(pickle.dumps(InputError("settings.missing", setting="scope.road")))
    assert error.note == Note("settings.missing", "error", setting="scope.road")
