"""Find a batch's settings files, and give each a folder's name that no other has."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from scenarist.analysis.errors import InputError
from scenarist.workspace.settings_file import SETTINGS_NAME

SUMMARY_NAME = "summary.csv"


def name_runs(paths: Sequence[Path], out: Path) -> dict[str, Path]:
    """Each settings file under its folder's name. Names that clash gain their parents' names."""
    files: list[Path] = []
    for path in map(Path.resolve, paths):
        if not path.is_dir():
            files.append(path)
            continue
        # The settings.toml files that an earlier batch wrote are not new work.
        results = out.resolve() if out.resolve() not in (path, *path.parents) else None
        inside = [p for p in sorted(path.rglob("*.toml")) if results not in p.parents]
        if not inside:
            raise InputError("running.no_settings_files", path=path)
        files += inside
    parts = {
        file: (file.parent if file.name.lower() == SETTINGS_NAME else file.with_suffix("")).parts
        for file in files
    }
    depth = dict.fromkeys(parts, 1)
    while True:
        names = {file: "-".join(parts[file][1:][-depth[file] :]) for file in parts}
        uses = Counter(name.casefold() for name in (*names.values(), SUMMARY_NAME, "", ".", ".."))
        clashing = [file for file, name in names.items() if uses[name.casefold()] > 1]
        if not clashing:
            return {name: file for file, name in names.items()}
        if all(depth[file] >= len(parts[file]) for file in clashing):
            raise InputError("running.shared_results", path=clashing[0])
        for file in clashing:
            depth[file] += 1
