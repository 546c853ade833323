"""What the readers refuse. Each limit is well above what agencies export."""

GB = 10**9

UNPACKED_BYTES = 50 * GB  # of one archive, nested ones included
# Real tables shrink 5 to 50 times. Beyond this ratio and size, an archive is not data.
PACKING_RATIO, PACKING_GRACE_BYTES = 500, 200_000_000
ARCHIVE_DEPTH = 3
ARCHIVE_MEMBERS = 20_000
COLUMNS = 5_000
LINE_BYTES = 8_000_000
WORKBOOK_BYTES = 1 * GB  # unpacked
WORKBOOK_CELLS = 60_000_000
WHOLE_TABLE_BYTES = 2 * GB  # for tables held in memory: all but detector and probe readings
INTERVALS = 100_000_000  # station-intervals in one study
JSON_BYTES = 200_000_000
REPORT_BYTES = 30_000_000  # of a table that is rearranged in memory
