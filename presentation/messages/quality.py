"""What was found in a corridor's data and, after the colon, what was done about it."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "imputed": "Estimated by the provider, not observed: treated as missing",
    "impossible": "Impossible value: treated as missing",
    "no_speed": "Speed of zero, meaning no reading: treated as missing",
    "dropout": "Zero volume and speed amid heavy traffic: treated as missing",
    "dead": "Dead detector, counting nothing for hours: treated as missing",
    "stuck": "Stuck on one value for hours: treated as missing",
    "unread": "Could not be read: left out",
    "repeated": "Repeat of the same reading: counted once",
    "conflict": "Second, different reading for the same time: the first was kept",
    "clocks_back": "Hour repeated when the clocks went back: the first was kept",
    "scaled": "Interval partly counted: scaled up, and marked as filled",
    "too_few": "Less than half of the interval counted: volume treated as missing",
    "interpolated": "Short gap: filled from its neighbours, and marked",
    "no_end": "No end: counted at its start",
    "ends_first": "Ends before it starts: counted at its start",
    "not_measuring": "Gauge at zero while not measuring: treated as missing",
    "flagged": "Flagged by the provider as missing or faulty: treated as missing",
    "daily_differs": "Hours do not add up to the station's daily total: hours kept",
    "stray": "Dated far from the rest of its file: set aside",
    "overlong": "Lasts far longer than the log's other events: set aside",
    "in_column": lambda column, cell: (f"{column}: {cell or 'blank'}" if column else cell)[:80],
    "last_row": "The last row: cut short",
}
