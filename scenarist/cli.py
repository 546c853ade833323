"""The `scenarist` command."""

import sys

import typer

from scenarist import (
    InputError,
    activities,
    calibrate,
    climate,
    cluster,
    read,
    select,
    simulate,
    time_of_day,
    trajectories,
)
from scenarist.commands import batch, example, serve
from scenarist.commands.from_verb import command_for
from scenarist.commands.start_up import tune_process

app = typer.Typer(
    help="Operational scenarios, representative days and other clustering studies of traffic.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("serve")(serve.command)
app.command("example")(example.command)
for verb in (
    read,
    select,
    cluster,
    calibrate,
    simulate,
    time_of_day,
    climate,
    activities,
    trajectories,
):
    app.command(verb.__name__.replace("_", "-"))(command_for(verb))
app.command("batch")(batch.command)


@app.callback()
def _group(context: typer.Context) -> None:
    tune_process(one_job=context.invoked_subcommand != "serve")


def main() -> None:
    try:
        app(prog_name="scenarist")
    except InputError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
