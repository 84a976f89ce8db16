"""Tables of numbers in CSV files, as programs write them and as spreadsheets save them."""

import csv
import gzip
import io
import math
import re
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from engine.console.syntax import suggestion
from engine.formats.files import check_not_output
from engine.formats.text import decode_text_file
from engine.system.errors import BadFileError, log
from engine.system.paths import write_atomically

Row = dict[str, float]  # by column; an empty cell is left out
Limits = tuple[float, float]

MAX_TEXT_SIZE = 128 << 20
MAX_ROWS = 1_000_000
_ANY_NUMBER = (-1e9, 1e9)
_TITLE_LINES = 20  # how far down the header is looked for
_DELIMITERS = ";\t,|"  # a table of one column takes the first, which leaves decimal commas whole
_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_TRUTHS = {"true": 1.0, "false": 0.0}
_THOUSANDS = re.compile(r"[-+\u2212]?[1-9]\d{0,2}[.,]\d{3}")
_USUAL_MARKS = {",": ".", ";": ","}  # the decimal mark that goes with a delimiter
_MOST_NAMED = 8  # of the unknown columns
_MINUS_SIGN = "\u2212"


def read_table(
    path: Path,
    columns: Collection[str],
    limits: Mapping[str, Limits] | None = None,
    labels: str = ".*",
) -> list[Row]:
    """Those of `columns` that the file has, a row for each line that is not empty.

    A warning names the other columns, unless they match the pattern `labels`.
    """
    lines = io.StringIO(_read_text(path), newline=None).readlines()
    start, delimiter = _find_header(path, lines, columns)
    records = _records(path, lines, start, delimiter)
    line, header = next(records)
    names = [_column_name(cell) for cell in header]
    wanted = [(place, name) for place, name in enumerate(names) if name in columns]
    for _, name in wanted:
        if names.count(name) > 1:
            raise BadFileError(path, f"line {line}, column {name}: the column is there twice")

    unknown = [name for name in names if name not in columns and not re.fullmatch(labels, name)]
    _warn_of_unknown(path, unknown, [name for name in columns if name not in names])

    numbers = _Numbers(_USUAL_MARKS.get(delimiter if len(names) > 1 else ",", ""))
    limits, rows, doubt = limits or {}, [], ""
    for line, cells in records:
        if any(cells[len(names) :]):
            cause = f"the header has only {len(names)} columns; are there decimal commas?"
            raise BadFileError(path, f"line {line}, column {len(cells)}: {cause}")
        row = {}
        for place, name in wanted:
            if place < len(cells) and cells[place]:
                try:
                    row[name] = numbers.parse(cells[place], *limits.get(name, _ANY_NUMBER))
                except ValueError as error:
                    raise BadFileError(path, f"{_cell(line, name, cells[place])} {error}") from None
                if numbers.in_doubt and not doubt:
                    readings = f"{row[name]:g} or {row[name] * 1000:g}"
                    doubt = f"{_cell(line, name, cells[place])} could be {readings}"
        rows.append(row)
        if len(rows) > MAX_ROWS:
            raise BadFileError(path, f"has more than {MAX_ROWS:,} rows")
    if numbers.in_doubt:
        raise BadFileError(
            path, f"{doubt}; turn thousands separators off, or show a fourth decimal"
        )
    return rows


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """Numbers keep every digit. A name that ends in .gz is compressed."""
    lines = [",".join(columns)]
    for row in rows:
        cells = (
            repr(float(row[name])).removesuffix(".0") if name in row else "" for name in columns
        )
        lines.append(",".join(cells))
    data = "\n".join([*lines, ""]).encode()
    write_atomically(path, gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


def _read_text(path: Path) -> str:
    check_not_output(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TEXT_SIZE + 1)
        if data.startswith(_GZIP):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_TEXT_SIZE + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadFileError(path, f"cannot be read: {cause}") from None
    if len(data) > MAX_TEXT_SIZE:
        raise BadFileError(path, f"holds more than {MAX_TEXT_SIZE >> 20} MB of text")
    if data.startswith(_ZIP):
        raise BadFileError(path, "is a workbook or a zip; save the sheet as CSV")
    return decode_text_file(data)


def _column_name(cell: str) -> str:
    return cell.strip().strip('"').strip().lower().replace(" ", "_").replace("-", "_")


def _cell(line: int, column: str, text: str) -> str:
    return f"line {line}, column {column}: {text[:40]!r}"


def _warn_of_unknown(path: Path, unknown: list[str], missing: list[str]) -> None:
    names = list(dict.fromkeys(filter(None, unknown)))
    for name in names[:_MOST_NAMED]:
        log.warning("%s: the column %r is ignored%s", path, name[:40], suggestion(name, missing))
    if names[_MOST_NAMED:]:
        log.warning("%s: %d more columns are ignored", path, len(names) - _MOST_NAMED)


def _find_header(path: Path, lines: list[str], columns: Collection[str]) -> tuple[int, str]:
    """The line and the delimiter that give the most known columns. A title comes before it."""
    best, found = 0, (0, ",")
    for index, line in enumerate(lines[:_TITLE_LINES]):
        known = {
            delimiter: sum(_column_name(cell) in columns for cell in line.split(delimiter))
            for delimiter in _DELIMITERS
        }
        delimiter = max(known, key=known.__getitem__)
        if known[delimiter] > best:
            best, found = known[delimiter], (index, delimiter)
    if not best:
        some = ", ".join(list(columns)[:6])
        first = _column_name(re.split(f"[{_DELIMITERS}]", "".join(lines[:1]))[0])
        cause = f"{first[:40]!r}: no header names a column such as {some}"
        raise BadFileError(path, f"line 1, column 1: {cause}{suggestion(first, columns)}")
    return found


def _records(
    path: Path, lines: list[str], start: int, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """Each line that is not empty, as its number and its cells."""
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for record in reader:
            if any(cells := [cell.strip() for cell in record]):
                yield start + reader.line_num, cells
    except csv.Error as error:
        raise BadFileError(path, f"line {start + reader.line_num}: {error}") from None


class _Numbers:
    """Reads a file's numbers. One mark is the decimal one; the other would group thousands."""

    def __init__(self, usual_mark: str) -> None:
        self._usual_mark, self._mark = usual_mark, ""
        self._is_decimal = False

    @property
    def in_doubt(self) -> bool:
        """Whether the mark is an unusual one, and has been seen only as in 1.200."""
        return self._mark not in ("", self._usual_mark) and not self._is_decimal

    def parse(self, cell: str, low: float, high: float) -> float:
        for mark in ",.":
            if mark in cell:
                self._note_mark(mark)
                self._is_decimal = self._is_decimal or not _THOUSANDS.fullmatch(cell)
        try:
            number = float(cell.replace(",", ".").replace(_MINUS_SIGN, "-"))
        except ValueError:
            number = _TRUTHS.get(cell.lower(), math.nan)
        if math.isnan(number):
            raise ValueError("is not a number")
        if not low <= number <= high:
            raise ValueError(f"is not between {low:g} and {high:g}")
        return number

    def _note_mark(self, mark: str) -> None:
        if self._mark not in ("", mark):
            raise ValueError("mixes points with commas; turn thousands separators off")
        self._mark = mark
