"""Read each file of output. Many files of one layout are read as one, which is far quicker."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import SKIP, FileReport
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.readers.members import Member, packing, written_whole
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.tables import read_member
from scenarist.analysis.scenarios.calibration.simulated import sumo, vissim
from scenarist.analysis.scenarios.calibration.simulated.coding import UnlikeFiles
from scenarist.analysis.scenarios.calibration.simulated.parts import OWN_ANSWERS, RunPart, RunTotals
from scenarist.analysis.scenarios.calibration.simulated.periods import named_period
from scenarist.analysis.scenarios.calibration.simulated.placing import Context
from scenarist.analysis.scenarios.calibration.simulated.table import read_table
from scenarist.analysis.settings import ReadingSettings

_FEWEST_TOGETHER = 6
_BATCH_BYTES = 64_000_000
_CONTENTS = ("simulated", SKIP)


@dataclass(frozen=True)
class _Opened:
    member: Member
    content: bytes | sumo.SumoOutput | None = None  # None: left to the reader of any table
    stated: Mapping[str, str] = field(default_factory=dict)


class OutputReader:
    def __init__(self, context: Context, reading: ReadingSettings) -> None:
        self.context, self.reading = context, reading
        self.parts: list[RunPart] = []
        self.totals: list[RunTotals] = []
        self.reports: list[FileReport] = []

    def read(self, members: Sequence[Member], progress: Progress) -> None:
        batches: dict[Hashable, list[_Opened]] = defaultdict(list)
        held = 0
        for number, member in enumerate(members, 1):
            progress((number - 1) / len(members), note("progress.reading", member.name))
            for layout, opened in self._open(member):
                batches[layout].append(opened)
                held += 0 if opened.content is None else member.path.stat().st_size
            if held > _BATCH_BYTES or number == len(members):
                while batches:
                    self._read_batch(batches.popitem()[1])
                held = 0
        self.reports.sort(key=lambda report: report.name)

    def _open(self, member: Member) -> list[tuple[Hashable, _Opened]]:
        """Each table of a file, under a key that those of the same layout share."""
        source = self._source(member)
        alone: list[tuple[Hashable, _Opened]] = [(member.name, _Opened(member))]
        if member.problem or member.is_document or source.own.content == SKIP:
            return alone
        answers = {k: v for k, v in source.own.answers.items() if k not in OWN_ANSWERS}
        period = named_period(member.name, self.context.periods)
        said = repr((source.own.content, source.own.columns, answers, period))
        with member.path.open("rb") as file:
            start = file.read(4096)
        if sumo.is_xml(member, start):
            return self._open_xml(member, source, said)
        if vissim.is_vissim(start):
            return self._open_vissim(member, source, said)
        plain = packing(member.path) == "plain" and b"\0" not in start
        if not plain or member.path.stat().st_size > _BATCH_BYTES / _FEWEST_TOGETHER:
            return alone
        return [((start.partition(b"\n")[0], said), _Opened(member, member.path.read_bytes()))]

    def _open_xml(
        self, member: Member, source: FileReading, said: str
    ) -> list[tuple[Hashable, _Opened]]:
        output = sumo.SumoOutput()
        try:
            output.read(member.path, member.name)
        except InputError as error:
            self.reports.append(replace(_report(source, output.format), problem=error.note))
            return []
        if output.format not in ("", sumo.TOTALS):
            return [((output.format, output.whole_edges, said), _Opened(member, output))]
        if output.format:
            self.totals.append(output.totals(member.name))
        else:
            source.note(note("simulated.skipped_xml"))
        self.reports.append(_report(source, output.format))
        return []

    def _open_vissim(
        self, member: Member, source: FileReading, said: str
    ) -> list[tuple[Hashable, _Opened]]:
        lists = vissim.result_lists(member.path.read_bytes())
        judged = [results for results in lists if results.is_judged]
        totals = [own for results in lists for own in vissim.network_totals(results, member.name)]
        self.totals += totals
        if not judged:
            if not totals:
                source.note(note("simulated.other_results", titles=[own.title for own in lists]))
            self.reports.append(_report(source, vissim.FORMAT if totals else ""))
        return [
            (
                (results.layout, repr(results.stated), said),
                _Opened(
                    replace(member, name=f"{member.name}/{results.title}") if at else member,
                    results.table,
                    results.stated,
                ),
            )
            for at, results in enumerate(judged)
        ]

    def _read_batch(self, batch: list[_Opened]) -> None:
        read: Callable[[list[_Opened]], list[tuple[list[RunPart] | None, FileReport]]]
        read = self._sumo if isinstance(batch[0].content, sumo.SumoOutput) else self._tables
        outcomes = []
        if len(batch) >= _FEWEST_TOGETHER:
            try:
                outcomes = read(batch)
            except UnlikeFiles as unlike:
                kinds = defaultdict(list)
                for at, opened in enumerate(batch):
                    kinds[unlike.kinds.get(at)].append(opened)
                if len(kinds) > 1:
                    for alike in kinds.values():
                        self._read_batch(alike)
                    return
        if not outcomes or any(p is None and not of_another_period(r) for p, r in outcomes):
            outcomes = [outcome for opened in batch for outcome in read([opened])]
        self.parts += [part for parts, _ in outcomes for part in parts or ()]
        self.reports += [report for _, report in outcomes]

    def _sumo(self, batch: list[_Opened]) -> list[tuple[list[RunPart] | None, FileReport]]:
        outputs = [o.content for o in batch if isinstance(o.content, sumo.SumoOutput)]
        layout, sources = self._source(batch[0].member), [self._source(o.member) for o in batch]
        parts, problem = None, None
        try:
            parts = sumo.sumo_parts(outputs, layout, sources, self.context)
        except InputError as error:
            named = InputError("columns.in_file", layout.name, cause=error.note)
            problem = (error if error.note.file else named).note
        shared = replace(_report(layout, outputs[0].format), problem=problem)
        counts = [len(output.names) // 2 for output in outputs]
        return _shared_out(parts, shared, list(zip(sources, counts, strict=True)))

    def _tables(self, batch: list[_Opened]) -> list[tuple[list[RunPart] | None, FileReport]]:
        member, stated, files = batch[0].member, batch[0].stated, []
        if stated or len(batch) > 1:
            texts = [
                o.content.rstrip().partition(b"\n") for o in batch if isinstance(o.content, bytes)
            ]
            content = b"\n".join([texts[0][0], *(body for *_, body in texts), b""])
            key = hashlib.sha256(content).hexdigest()
            member = replace(member, path=member.scratch / "tables" / key, key=key)
            with written_whole(member.path) as path:
                path.write_bytes(content)
            if len(batch) > 1:
                counts = (body.count(b"\n") + 1 for *_, body in texts)
                files = list(zip((self._source(o.member) for o in batch), counts, strict=True))
        read = partial(self._table, stated=stated, files=files)
        outcomes = read_member(member, read, self.reading, silent)
        return _shared_out(*outcomes[0], files) if files else outcomes

    def _table(
        self, table: InputTable, stated: Mapping[str, str], files: list[tuple[FileReading, int]]
    ) -> list[RunPart]:
        table.stated |= stated
        table.format = vissim.FORMAT if stated else table.format
        return read_table(table, self.context, files)

    def _source(self, member: Member) -> FileReading:
        return FileReading(self.reading, member.name, member.source)


def of_another_period(report: FileReport) -> bool:
    problem = report.problem and report.problem.values.get("cause", report.problem)
    return isinstance(problem, Note) and problem.code == "simulated.other_period"


def _report(source: FileReading, form: str) -> FileReport:
    """A file with no `form` is skipped."""
    content = "simulated" if form else SKIP
    report = FileReport(source.name, source.source, form, content, _CONTENTS)
    return replace(report, questions=tuple(source.asked.values()), notes=tuple(source.notes))


def _shared_out(
    parts: list[RunPart] | None, shared: FileReport, files: list[tuple[FileReading, int]]
) -> list[tuple[list[RunPart] | None, FileReport]]:
    """Each file's own parts, and a report of what it shares with the others and what is its own."""
    by_file = defaultdict(list)
    for part in parts or ():
        by_file[part.file].append(part)
    return [
        (
            None if parts is None else by_file[source.name],
            replace(
                shared,
                name=source.name,
                source=source.source,
                rows=rows,
                preview=() if at else shared.preview,
                questions=(*shared.questions, *source.asked.values()),
                notes=(*shared.notes, *source.notes),
            ),
        )
        for at, (source, rows) in enumerate(files)
    ]
