from pathlib import Path
from typing import Annotated

import typer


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
    from scenarist.workspace.kinds import kind_named
    from scenarist.workspace.out_folder import staged_folder

    example = kind_named(kind).example
    assert example  # every kind that can be named has one
    with staged_folder(out) as folder:
        example.write(folder, seed=seed, days=days, stations=stations)
        names = sorted(path.name for path in folder.iterdir())
    typer.echo(f"Simulated data written to {out}: {', '.join(names)}")
