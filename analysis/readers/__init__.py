"""Files to tidy tables. Every kind of study reads its files along this one path.

    members.unpack(files)     zip and gzip opened: a Member for each file inside
    tables.read_tables(...)   each member opened as an InputTable, and handed to the study
    table.InputTable          roles and units, over TypedTable (numbers and times), RawTable (text)
                              and FileReading (the analyst's answers, questions and notes)

A study describes its tables with a `roles.Layout`, and says what to make of one:

    def read_points(table: InputTable) -> np.ndarray:
        table.match([POINTS])  # the layout that fits best, under the analyst's mapping
        table.offer("time", table.spare(holding=TimeForm.STAMP))  # whatever its name
        return table.times(table.roles["time"]).seconds

    results, reports = read_tables(unpack(files), read_points, reading, progress)

A choice that changes numbers on slight evidence is a guess: `ask(..., proposed=)` or
`offer(..., sure=False)`. Reading goes on, and the table waits for one confirmation of them all.

An InputError raised in that function becomes the file's `problem`, and the other files are still
read. Return None to leave a table out. Documents such as SOURCE.md are skipped with a note.
"""
