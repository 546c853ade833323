"""A command made from a verb: the verb's keywords are its flags, and its summary is printed."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import Parameter
from typing import Annotated, Any, get_args, get_origin
from warnings import catch_warnings, simplefilter

import typer

from scenarist.analysis.progress import silent
from scenarist.commands.ending import tidy_ending
from scenarist.verbs.keywords import Listener, Options
from scenarist.verbs.result import FilesKept, Result


def command_for(verb: Callable[..., Result[Any]]) -> Callable[..., None]:
    def command(out: str | None, **flags: Any) -> None:
        with tidy_ending(), terminal_progress() as progress, catch_warnings(record=True) as caught:
            simplefilter("always", FilesKept)
            result = verb(**flags, progress=progress)
            folder = result.write(out)
        typer.echo("\n".join([*result.summary, f"Written to {folder}"]))
        for each in caught:
            typer.echo(f"Warning: {each.message}", err=True)

    shared = (
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in Options.__annotations__.items()
    )
    keywords = (*inspect.signature(verb).parameters.values(), *shared)
    flags = [_for_typer(each) for each in keywords if get_origin(each.annotation) is Annotated]
    vars(command)["__signature__"] = inspect.Signature(flags)
    command.__doc__ = verb.__doc__
    return command


def _for_typer(keyword: Parameter) -> Parameter:
    """Lists, dates and tables are text on the command line, which every verb takes too."""
    accepted, flag = get_args(keyword.annotation)
    members = get_args(accepted) or (accepted,)
    kind: Any = next((each for each in (bool, float, int) if each in members), str)
    shown = {"help": flag.help, "metavar": flag.metavar, "show_default": accepted is bool}
    if keyword.kind is Parameter.KEYWORD_ONLY:
        several, how = flag.repeatable, typer.Option(*flag.names, **shown)
    else:
        several, how = keyword.default is None, typer.Argument(**shown)
    typed = list[kind] if several else kind
    return keyword.replace(annotation=Annotated[typed | None, how])


@contextmanager
def terminal_progress() -> Iterator[Listener]:
    """A progress bar on standard error, when that is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn
    from rich.progress import Progress as Bar

    columns = BarColumn(), TextColumn("{task.description}", markup=False)
    with Bar(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda done, doing: bar.update(task, completed=done, description=doing)
