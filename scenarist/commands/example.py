from pathlib import Path
from typing import Annotated

import typer

from scenarist.commands.ending import tidy_ending


def command(
    kind: Annotated[
        str,
        typer.Argument(help="scenarios, table, time-of-day, climate, activities, trajectories."),
    ],
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("example"),
    days: Annotated[int | None, typer.Option(min=1, max=3660, help="Days to simulate.")] = None,
    stations: Annotated[
        int | None,
        typer.Option(min=1, max=100_000, help="Stations (or persons, or trips) to simulate."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="The random seed.")] = 0,
) -> None:
    """Write the input files of a simulated example."""
    from scenarist.presentation.messages import worded
    from scenarist.workspace.input_folders import EXAMPLE
    from scenarist.workspace.kinds import kind_named
    from scenarist.workspace.out_folder import staged_folder

    example = kind_named(kind).example
    assert example  # every kind that can be named has one
    with tidy_ending(), staged_folder(out, f"{EXAMPLE}-{kind}") as staging:
        example.write(staging.folder, seed=seed, days=days, stations=stations)
        names = sorted(path.name for path in staging.folder.iterdir())
    typer.echo(f"Simulated data written to {out}: {', '.join(names)}")
    for kept in staging.notes:
        typer.echo(f"Warning: {worded(kept, 'command')}", err=True)
