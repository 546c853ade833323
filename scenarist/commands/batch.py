from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from scenarist.analysis.errors import InputError
from scenarist.commands.ending import tidy_ending


def command(
    settings: Annotated[list[Path], typer.Argument(help="Settings files, or folders of them.")],
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("results"),
    scheduler: Annotated[
        str | None, typer.Option(help="A Dask scheduler, such as tcp://host:8786.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Runs at once. Default: one a core.")
    ] = None,
    documents: Annotated[bool, typer.Option(help="Write the slower documents too.")] = True,
    again: Annotated[bool, typer.Option("--again", help="Redo finished runs too.")] = False,
) -> None:
    """Run many settings files, on this machine or on a Dask cluster."""
    from scenarist.workspace.batch import run_batch
    from scenarist.workspace.batch_names import name_runs
    from scenarist.workspace.deployment import Deployment

    named, ended = name_runs(settings, out), Counter[str]()

    def report(name: str, outcome: Any) -> None:
        ended[outcome.status] += 1
        said = outcome.error or outcome.warning
        line = f"[{ended.total()}/{len(named)}] {name}: {outcome.status}. {said}"
        typer.echo(line.strip(), err=True)

    limits = Deployment.from_environment().limits
    with tidy_ending():
        summary = run_batch(
            named,
            out,
            limits,
            report,
            scheduler=scheduler,
            jobs=jobs,
            documents=documents,
            again=again,
        )
    if ended["failed"] == len(named):
        raise InputError("running.batch_failed", summary=out / summary)
    typer.echo(
        f"{ended['done']} done, {ended['skipped']} skipped as already finished, "
        f"{ended['failed']} failed.\nWritten to {out}; see {summary}."
    )
    raise typer.Exit(1 if ended["failed"] else 0)
