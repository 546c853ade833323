"""What can be wrong with a file before it is a table: its packing, its encoding and its size."""

from scenarist.presentation.messages import Advised, Messages

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp950": "Big5 (Traditional Chinese)",
    "gb18030": "GB18030 (Simplified Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
}
CHOICES = {"encoding": ENCODINGS}
_UNPACK = "Unpack it and add the files themselves."

MESSAGES: Messages = {
    "encoding": "Text encoding",
    "encoding_found": Advised(
        lambda encoding, **_: f"The text was read as {ENCODINGS[encoding]}.",
        "If its letters look wrong, choose another encoding under the file.",
        "If its letters look wrong, name another with --answer encoding=NAME.",
    ),
    "wrong_encoding": Advised(
        lambda file, encoding: f"{file} is not all in {ENCODINGS.get(encoding, encoding)}.",
        "Choose its encoding under the file, or save it in UTF-8.",
        "Name its encoding with --answer encoding=NAME, or save it in UTF-8.",
    ),
    "no_encoding": "{file}: there is no encoding called {given!r:.40}. Use one such as cp1250.",
    "not_text": "{file} is not a table, or its text is in an unusual encoding. "
    "Save it as CSV in UTF-8, Excel or Parquet. Unpack any archive but zip and gzip.",
    "markup": "{file} is a web page, XML, or JSON with no list of records: not a table. "
    "Export it as CSV or Excel.",
    "large_json": "{file} is over {megabytes} MB, the most for JSON. Export it as CSV.",
    "long_line": "{file} has a line of over {megabytes} MB, so it is not a table. "
    "Export it as CSV.",
    "empty": "{file} is empty. Export it again, or remove it.",
    "wide": "{file} has more than {most:,} columns. Keep those that you need.",
    "damaged": "{file} is cut short or damaged. Download or export it again.",
    "bad_workbook": "{file} cannot be opened as a workbook ({cause}). Save it again.",
    "large_workbook": "{file} is too large for a workbook (over {cells:,} cells or "
    "{gigabytes} GB unpacked). Save it as CSV.",
    "nested": "{file} has archives nested more than {most} deep. " + _UNPACK,
    "locked": "{file} has a password or an unusual kind of compression. " + _UNPACK,
    "not_unpacked": "{file} cannot be unpacked: {cause}.",
    "many_members": "{file} holds more than {most:,} files. Split it.",
    "no_members": "{file} holds no files. Download it again.",
    "swells": "{file} unpacks to more than {gigabytes} GB or {ratio} times its own size. "
    "Check it, and add its files in parts.",
}
