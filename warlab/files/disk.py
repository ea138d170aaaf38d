"""Reading files within a size limit, and saving them without losing anything.

A save is atomic (`atomic_write`), and replaces only a file of its own kind (`check_may_replace`).
"""

import csv
import math
import os
import re
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from io import IOBase, TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO

from numpy.typing import NDArray

from warlab.errors import WarlabError, did_you_mean, quote

MAX_BYTES = 20_000_000  # the largest file on disk, and the largest .xlsx file once it is unzipped
MAX_TEXT = 2_000_000  # the largest text file, in bytes
ROWS_AT_ONCE = 50_000  # a long CSV file is written this many rows at a time, to save memory
ZIP_SIGNATURE = b"PK\x03\x04"  # the first bytes of a zip file, such as an .xlsx workbook
# Characters that an editor doesn't show: NUL, DOS's end-of-file mark, the zero-width space and the
# byte order mark.
INVISIBLE = re.compile("[\0\x1a\u200b\ufeff]")
NOT_A_NAME = """warlab needs a file's name, not an upload or an open file. Save an upload first:
    with open("upload.csv", "wb") as file:
        file.write(upload.value[0].content)    # or, for a BytesIO: upload.getvalue()
Then give the name "upload.csv"."""


def as_path(path: object) -> Path:
    """Convert a file name from a user to a Path, expanding "~" to the home folder."""
    # Recognise a file's contents given in place of its name: bytes, an open file, or a FileUpload
    # widget, whose value is a dict or a tuple of dicts.
    upload = getattr(path, "value", path)
    parts = upload if isinstance(upload, tuple) else [upload]
    if all(isinstance(part, bytes | memoryview | IOBase | dict) for part in parts):
        raise WarlabError(NOT_A_NAME)
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or not str(path):
        raise WarlabError(f'{quote(path)} is not a file name. Put one in quotes, like "deck.csv".')
    # Path.expanduser would raise an error for a name such as "~draft.csv".
    return Path(os.path.expanduser(path))  # noqa: PTH111


@contextmanager
def _trying_to(task: str, path: Path) -> Iterator[None]:
    """Turn an OSError into a plain message, and refuse to read or save a folder or a device."""
    try:
        with suppress(FileNotFoundError):
            if task in ("read", "save") and not stat.S_ISREG(path.stat().st_mode):
                raise WarlabError(f'"{path}" is not an ordinary file. Give the name of a file.')
        yield
    except OSError as error:
        fix = "If another program has it open, close it there; or use another folder."
        raise WarlabError(f'Can\'t {task} "{path}": {error.strerror}. {fix}') from None


def read_bytes(path: Path) -> bytes:
    """Return a file's contents, or raise WarlabError if it is missing or too big."""
    with _trying_to("read", path):
        if not path.exists():
            hint = did_you_mean(path.name, [other.name for other in path.parent.glob("*")])
            raise WarlabError(f'There is no file "{path.name}" in {path.parent.resolve()}.{hint}')
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    check_size(len(data), MAX_BYTES, path.name)
    return data


def check_size(size: int, limit: int, what: str) -> None:
    """Raise WarlabError if `size` is over `limit`. Both are in bytes."""
    if size > limit:
        raise WarlabError(f"{what} is too big: the limit is {limit / 1e6:g} MB. Save just a part.")


def decode(data: bytes, name: str) -> str:
    """Decode a text file, convert its line endings to Unix ones, and drop invisible characters."""
    from bs4 import UnicodeDammit

    check_size(len(data), MAX_TEXT, name)
    text = UnicodeDammit(data or b" ", user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    return re.sub(r"\r\n?", "\n", INVISIBLE.sub("", text or ""))


def import_optional(package: str, needed_by: str) -> Any:
    """Import an optional package, or raise an error that says how to install it."""
    try:
        return import_module(package)
    except ImportError:
        top = package.split(".")[0]
        # In a browser, Pyodide downloads a package when a cell imports it.
        fix = f"import {top}" if sys.platform == "emscripten" else f"%pip install {top}"
        raise WarlabError(
            f"{needed_by} needs {top}. Use a .csv file, or run `{fix}` first."
        ) from None


@contextmanager
def report_as_damaged(name: str, fix: str) -> Iterator[None]:
    """Report any exception from a parser as a damaged file.

    Libraries such as openpyxl and SciPy raise many kinds of exception on bad input.
    """
    try:
        yield
    except WarlabError:
        raise
    except Exception:
        raise WarlabError(f"{name} is damaged. {fix}") from None


def make_folder(folder: Path) -> None:
    """Create a folder and its parents, if they don't exist yet."""
    with _trying_to("make the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Write a file atomically: open a temporary file, which replaces `path` once it is complete.

    If the user chose the name, call `check_may_replace` first.
    """
    name = as_path(path)
    target = Path(os.path.realpath(name))  # replace the file that a link points to, not the link
    draft = target.parent / f".warlab-{os.urandom(4).hex()}.tmp"
    with _trying_to("save", name):
        if not target.parent.is_dir():
            raise WarlabError(f'There is no folder "{name.parent}" to save in. Make it first.')
        # 0o222 selects the file's write permissions. os.access alone would let root replace it.
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise WarlabError(f'"{name}" is read-only, so it was kept. Choose another name.')
        try:
            with draft.open("xb") as file:
                # Keep the old file's permissions, if there is one and the drive supports them.
                with suppress(OSError):
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def check_may_replace(
    path: str | os.PathLike[str], kind: str, is_that_kind: Callable[[bytes], bool]
) -> None:
    """Raise WarlabError unless `path` is a new file, an empty one, or of the kind being saved.

    Args:
        path: The file that is about to be written.
        kind: What is being saved, for the message, such as "a saved game".
        is_that_kind: Says whether the existing file is of that kind, given its first 20 MB.
            Raising ValueError, of which WarlabError is a subclass, means that it isn't.
    """
    name, data = as_path(path), b""
    with _trying_to("save", name), suppress(FileNotFoundError), name.open("rb") as file:
        data = file.read(MAX_BYTES)
    with suppress(ValueError):
        if not data.strip() or is_that_kind(data):
            return
    raise WarlabError(
        f'"{name}" already exists and is not {kind}, so it was kept. Choose another name.'
    )


def check_may_replace_csv(
    path: str | os.PathLike[str],
    header: Iterable[str],
    kind: str = "a CSV file with the same columns",
) -> None:
    """Raise WarlabError unless `path` is a new file, an empty one, or a CSV with this header."""

    def has_the_header(data: bytes) -> bool:
        first_line = data.splitlines()[0].decode("utf-8-sig")
        # Shorten a very long line: it can't be the header, and csv.reader would raise csv.Error.
        return next(csv.reader([first_line[: csv.field_size_limit()]])) == list(header)

    check_may_replace(path, kind, has_the_header)
    if as_path(path).suffix.lower() in (".xlsx", ".xls", ".ods", ".mat"):
        raise WarlabError(f'This saves CSV, so "{path}" wouldn\'t open. End the name with .csv.')


def write_csv(
    path: str | os.PathLike[str],
    header: Sequence[str],
    rows: Iterable[Iterable[object]],
    encoding: str = "utf-8",
) -> None:
    """Save a CSV file. Cells are written as given, so the caller must escape users' text."""
    check_may_replace_csv(path, header)
    with atomic_write(path) as file, TextIOWrapper(file, encoding, newline="") as text:
        writer = csv.writer(text)
        writer.writerow(header)
        writer.writerows(rows)


def write_columns(path: str | os.PathLike[str], columns: Mapping[str, NDArray[Any]]) -> None:
    """Save equally long arrays as the columns of a CSV file.

    A float array must hold whole numbers and NaN. Each NaN becomes an empty cell.
    """

    def rows() -> Iterator[tuple[object, ...]]:
        for start in range(0, len(next(iter(columns.values()))), ROWS_AT_ONCE):
            chunks = (column[start : start + ROWS_AT_ONCE] for column in columns.values())
            yield from zip(*map(_as_cells, chunks), strict=True)

    write_csv(path, list(columns), rows())


def _as_cells(column: NDArray[Any]) -> list[object]:
    if column.dtype.kind == "f":
        return ["" if math.isnan(value) else int(value) for value in column.tolist()]
    return list(column.tolist())
