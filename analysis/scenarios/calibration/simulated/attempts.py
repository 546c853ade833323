"""Tell which files are parts of one run, which are seeds, and which are a new attempt.

Each drop that repeats what is there is a new attempt. Runs are seeds of one attempt only where
their files give different seeds, or the analyst says so.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from operator import eq
from unicodedata import normalize

import numpy as np

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.scenarios.calibration.runs import ModelRun, as_series
from scenarist.analysis.scenarios.calibration.simulated import file_names as names
from scenarist.analysis.scenarios.calibration.simulated.parts import RunPart, RunTotals
from scenarist.analysis.scenarios.calibration.targets import Targets

Attempt = list[RunPart]


class RunSorter:
    def __init__(self, targets: Targets, drops: Mapping[str, int], lesser: set[str]) -> None:
        """`drops` is by file. The `lesser` files give way to any other of the same run."""
        self.targets, self.drops, self.lesser = targets, drops, lesser
        self.notes: list[Note] = []
        self.repeats: dict[str, str] = {}  # each file that repeats another, and what it is taken as

    def runs(self, parts: Iterable[RunPart], proposed: set[str]) -> list[ModelRun]:
        cases, spelt = defaultdict(list), dict[str, str]()
        for part in sorted(parts, key=self._turn):
            name = spelt.setdefault(
                normalize("NFKC", part.alternative).casefold(), part.alternative
            )
            cases[part.day, name, part.year].append(part)
        merged = [
            (case, number, self.drops[attempt[-1].file], seed, own)
            for case, found in cases.items()
            for number, attempt in enumerate(self._attempts(found), 1)
            for seed, own in self._seeds(attempt).items()
        ]
        if not merged:
            return []
        grids, flags = zip(*(self._overlaid(own) for *_, own in merged), strict=True)
        values, given = as_series(np.array(grids), np.array(flags), self.targets)
        runs = [
            ModelRun(
                day, values[at], given[at], name, year, number, seed,
                name=own[0].file,
                drop=drop,
                unserved=np.fmax.reduce([part.unserved for part in own]),
                proposed=own[0].file in proposed,
            )
            for at, ((day, name, year), number, drop, seed, own) in enumerate(merged)
        ]  # fmt: skip
        return self._finished(runs)

    def with_totals(
        self, runs: list[ModelRun], totals: Iterable[RunTotals], elsewhere: Sequence[str]
    ) -> list[ModelRun]:
        """Each goes to the run of its seed whose file is nearest: in its drop, then in name.

        That may be one of the files `elsewhere`, which are of another period.
        """
        runs = list(runs)
        for total in totals:
            ranks = [self._nearness(run.name, run.seed, total) for run in runs]
            others = [self._nearness(n, names.in_name(n, "seed"), total) for n in elsewhere]
            if others and (not ranks or max(others) > max(ranks)):
                continue
            if not ranks or not (best := max(ranks))[0] or [*ranks, *others].count(best) > 1:
                self.notes.append(note("simulated.stray_totals", total.file))
                continue
            at = ranks.index(best)
            found = {key: getattr(total, key) for key in ("unserved", "demand", "waiting_veh_h")}
            runs[at] = replace(runs[at], **{k: v for k, v in found.items() if not np.isnan(v)})
        return runs

    def _nearness(self, file: str, seed: str, total: RunTotals) -> tuple[bool, int, int]:
        said = [
            (seed.lstrip("#"), total.seed),
            *((names.in_name(file, what), names.in_name(total.file, what))
              for what in ("date", "scenario", "alternative", "period")),
        ]  # fmt: skip
        agrees = all(one == other or not (one and other) for one, other in said)
        apart = abs(self.drops[total.file] - self.drops[file])
        letters = map(eq, names.as_dropped(file), names.as_dropped(total.file))
        return agrees, -apart, sum(takewhile(bool, letters))

    def _turn(self, part: RunPart) -> tuple[object, ...]:
        by_name = map(names.in_order, (names.model_name(part.file), part.file))
        return self.drops[part.file], *by_name

    def _attempts(self, parts: list[RunPart]) -> list[Attempt]:
        attempts: list[Attempt] = []
        for _, dropped in groupby(parts, lambda part: self.drops[part.file]):
            files = [list(own) for _, own in groupby(_distinct(list(dropped)), lambda p: p.file)]
            # A drop that only adds to the last attempt belongs to it.
            adds = bool(attempts) and not any(self._rival(f, attempts[-1]) for f in files)
            first = len(attempts) - adds
            for own in files:
                rivals = [self._rival(own, attempt) for attempt in attempts[first:]]
                if all(rivals):
                    self._note_attempt(own[0], rivals[-1] if rivals else None, bool(attempts))
                    attempts.append(own)
                else:
                    attempts[first + rivals.index(None)] += own
        return attempts

    def _rival(self, own: list[RunPart], attempt: Attempt) -> RunPart | None:
        """A part that this file repeats, and is not just another seed of."""
        return next((old for new in own for old in attempt if self._supersedes(new, old)), None)

    def _repeats(self, new: RunPart, old: RunPart) -> bool:
        # One SUMO run can write both edges and loops.
        one_run = (new.file in self.lesser) != (old.file in self.lesser) and new.seed == old.seed
        together = self.drops[new.file] == self.drops[old.file]
        return not (one_run and together) and bool((new.given & old.given).any())

    def _supersedes(self, new: RunPart, old: RunPart) -> bool:
        if not (new.given & old.given).any():
            return False
        models = names.model_name(new.file), names.model_name(old.file)
        together = self.drops[new.file] == self.drops[old.file]
        # Files in no order that the analyst gives as one alternative can only be its seeds.
        gathered = together and new.named and not new.repeat and not _numbered_alike(*models)
        if (gathered or new.repeat == "seed") and self._repeats(new, old):
            self.repeats[new.file] = "seed"
            return False
        if new.repeat or not (new.seed and old.seed and new.seed != old.seed):
            return self._repeats(new, old)
        if together:
            versions = models[0] != models[1] and _numbered_alike(*models)
            return versions and bool(names.in_name(new.file, "seed")) and self._repeats(new, old)
        # In a later drop, "run2" or the same name again is as likely to be the next try.
        renamed = names.as_dropped(new.file) != names.as_dropped(old.file)
        seeds = renamed and models[0] == models[1] and re.search("(?i)seed|rep", new.file)
        return not seeds and self._repeats(new, old)

    def _note_attempt(self, new: RunPart, old: RunPart | None, later: bool) -> None:
        if later:
            self.repeats[new.file] = "attempt"
        if old is None or new.repeat:
            return
        # They came together, so only their names can say which is the later.
        both, day = [old.file, new.file], self.targets.days[new.day].title
        if not _numbered_alike(names.model_name(old.file), names.model_name(new.file)):
            raise InputError("simulated.seeds_or_not", new.file, names=both, day=day)
        self.notes.append(caution("simulated.taken_as_attempts"))

    def _seeds(self, attempt: Attempt) -> dict[str, list[RunPart]]:
        """Parts are one run where they add to each other. Seeds with no label are numbered."""
        labels = {part.seed for part in attempt} - {""}
        seeds: dict[str, list[RunPart]] = defaultdict(list)
        for part in attempt:
            label = part.seed or ("".join(labels) if len(labels) == 1 else "")
            turns = (f"{label}#{n}" if n > 1 else label for n in range(1, len(attempt) + 2))
            free = (s for s in turns if not any(self._repeats(part, old) for old in seeds[s]))
            seeds[next(free)].append(part)
        return {seed or "#1" * (len(seeds) > 1): own for seed, own in seeds.items()}

    def _overlaid(self, parts: list[RunPart]) -> tuple[np.ndarray, np.ndarray]:
        first, *others = sorted(parts, key=lambda part: part.file not in self.lesser)
        values, given = first.values, first.given
        for part in others:
            values, given = np.where(part.given[..., None], part.values, values), given | part.given
        return values, given

    def _finished(self, runs: list[ModelRun]) -> list[ModelRun]:
        """A run that was stopped is no seed. It is judged only where its attempt has no other."""
        stopped = [not (run.values[:, -1] > 0).any() for run in runs]
        whole = {(run.case, run.attempt) for run, s in zip(runs, stopped, strict=True) if not s}
        finished = []
        for run, early in zip(runs, stopped, strict=True):
            if early and (run.case, run.attempt) in whole:
                self.notes.append(caution("simulated.stopped", run.name, seed=run.seed))
            else:
                finished.append(run)
        return finished


def _distinct(parts: Sequence[RunPart]) -> list[RunPart]:
    """Without copies, such as the earlier runs that Vissim saves again after each one."""
    last = {(p.seed, p.repeat and p.file, p.values.tobytes()): p for p in parts}
    wanted = set(map(id, last.values()))
    return [part for part in parts if id(part) in wanted]


def _numbered_alike(one: str, other: str) -> bool:
    return re.sub(r"\d+", "0", one) == re.sub(r"\d+", "0", other)
