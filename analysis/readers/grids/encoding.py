"""Which encoding a text file is in."""

import codecs
import math
import re
from itertools import islice
from pathlib import Path

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.questions import FileReading

# Those that are recognised, the likeliest first. Any other that Python knows can be named.
_LATIN = ("cp1252", "cp1250")
_NARROW = ("utf-8", *_LATIN, "cp1251", "cp950", "gb18030", "cp932", "cp949")
_WIDE = ("utf-16", "utf-16-le", "utf-16-be")
_SAMPLE_LINES, _ASCII = 2000, bytes(range(128))
# The accents of each language written in cp1252 or cp1250. Place names are too few for the
# library's letter counts to tell those two apart, but only one of them spells a single language.
_ALPHABETS = (
    "äöüßé", "àâçéèêëîïôœùûü", "áéíóúñü¿¡", "áâãàçéêíóôõú", "àçèéíïòóúüì", "åäöæøé", "áéíóúýæöðþø",
    "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ",
)  # fmt: skip
_IN_A_WORD = re.compile(r"(?![°µ])[¡-ſ](?=[^\W\d])|(?<=[^\W\d])[À-ſ]")


def encoding_of(path: Path, name: str, given: str | None) -> str:
    """Python's name for the encoding that was given, or else for the file's likeliest."""
    if given:
        try:
            "a".encode(given)
        except (LookupError, ValueError):
            raise InputError("files.no_encoding", name, given=given) from None
        return codecs.lookup(given).name
    sample = _sample(path)
    if not sample:
        return "utf-8"
    from charset_normalizer import from_bytes

    # Lone accents and signs, such as the degree's, fit every script and so are evidence of none.
    in_a_row = re.search(rb"(?:[\x80-\xff][\x40-\xff]){2}", sample)
    has_words = in_a_row and len(set(sample) - set(_ASCII)) > 2
    known = _WIDE if b"\0" in sample else _NARROW if has_words else ("utf-8", *_LATIN)
    matches = from_bytes(sample, cp_isolation=[*known], threshold=math.inf, enable_fallback=False)
    fits = {codecs.lookup(name).name: fit for fit in matches for name in fit.could_be_from_charset}
    possible = [name for name in known if name in fits]
    # Other encodings are almost never valid UTF-8 by chance, however well their text may score.
    best = min(possible, key=lambda name: (name != "utf-8", fits[name].chaos), default="utf-8")
    if best in _LATIN:
        return min((n for n in _LATIN if n in fits), key=lambda n: _stray_accents(str(fits[n])))
    return best


def ask_encoding(file: FileReading, encoding: str) -> None:
    """Show a text file's encoding among its answers, where it can be changed."""
    given = file.given("encoding")
    if encoding:
        choices = dict.fromkeys((*_NARROW, *_WIDE, given or encoding))
        file.ask("encoding", note("files.encoding"), tuple(choices), encoding)
    if encoding in _NARROW[1:] and not given:
        file.note(note("files.encoding_found", encoding=encoding))


def _sample(path: Path) -> bytes:
    """The first cells that are not plain ASCII, wherever in the file they begin."""
    with path.open("rb") as file:
        data = file.read(4096)
        if data.startswith((codecs.BOM_LE, codecs.BOM_BE)) or data.count(0) > len(data) / 10:
            return data
        file.seek(0)
        while data := file.read(1 << 20):
            if not data.isascii():
                start = max(file.tell() - len(data) - 4096, 0)
                file.seek(start)
                data = file.read(1 << 22)
                lines = data.splitlines()[start > 0 : -1 if file.read(1) else None]
                marked = {line.translate(None, _ASCII): line for line in lines}
                cells = re.split(rb"[\0,;\t]", b",".join(islice(marked.values(), _SAMPLE_LINES)))
                return b" ".join(dict.fromkeys(cell for cell in cells if not cell.isascii()))
    return b""


def _stray_accents(text: str) -> int:
    """How many of the marks in its words no one language accounts for."""
    marks = set(_IN_A_WORD.findall(text.lower()))
    return min(len(marks - set(alphabet)) for alphabet in _ALPHABETS)
