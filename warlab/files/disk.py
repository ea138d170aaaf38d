"""Reading a file of bounded size, and writing one whole or not at all."""

import csv
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from io import IOBase, TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO

from numpy.typing import NDArray

from warlab.errors import WarlabError, did_you_mean, quote

MAX_BYTES = 20_000_000  # on disk, and of an .xlsx file once it is unpacked
MAX_TEXT = 2_000_000  # bytes of text
ROWS_AT_ONCE = 50_000
ZIP_START = b"PK\x03\x04"  # as of a workbook
INVISIBLE = re.compile("[\0\x1a\u200b\ufeff]")
NOT_A_NAME = """warlab needs a file's name, not an upload or an open file. Save an upload first:
    with open("upload.csv", "wb") as file:
        file.write(upload.value[0].content)    # or, for a BytesIO: upload.getvalue()
Then give the name "upload.csv"."""


def as_path(path: object) -> Path:
    """A file's name as a Path, with "~" standing for the home folder."""
    upload = getattr(path, "value", path)  # a FileUpload's value is a dict, or a tuple of them
    parts = upload if isinstance(upload, tuple) else [upload]
    if all(isinstance(part, bytes | memoryview | IOBase | dict) for part in parts):
        raise WarlabError(NOT_A_NAME)
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or not str(path):
        raise WarlabError(f'{quote(path)} is not a file name. Put one in quotes, like "deck.csv".')
    return Path(os.path.expanduser(path))  # noqa: PTH111  (Path's own raises on "~nobody")


@contextmanager
def _trying_to(task: str, path: Path) -> Iterator[None]:
    """Make sure that `path` is an ordinary file or none, and explain what the system refuses."""
    try:
        with suppress(FileNotFoundError):
            if task in ("read", "save") and not stat.S_ISREG(path.stat().st_mode):
                raise WarlabError(f'"{path}" is not an ordinary file. Give the name of a file.')
        yield
    except OSError as error:
        fix = "If another program has it open, close it there; or use another folder."
        raise WarlabError(f'Can\'t {task} "{path}": {error.strerror}. {fix}') from None


def read_bytes(path: Path) -> bytes:
    """All of a file, unless it is missing or too big."""
    with _trying_to("read", path):
        if not path.exists():
            hint = did_you_mean(path.name, [other.name for other in path.parent.glob("*")])
            raise WarlabError(f'There is no file "{path.name}" in {path.parent.resolve()}.{hint}')
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    check_size(len(data), MAX_BYTES, path.name)
    return data


def check_size(size: int, limit: int, what: str) -> None:
    """Refuse what is bigger than its limit."""
    if size > limit:
        raise WarlabError(f"{what} is too big: the limit is {limit / 1e6:g} MB. Save just a part.")


def decode(data: bytes, name: str) -> str:
    """The text of a file, with plain newlines and without invisible marks."""
    from bs4 import UnicodeDammit

    check_size(len(data), MAX_TEXT, name)
    text = UnicodeDammit(data or b" ", user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    return re.sub(r"\r\n?", "\n", INVISIBLE.sub("", text or ""))


def need(package: str, name: str) -> Any:
    """Import a package that may be missing, as in a browser."""
    try:
        return import_module(package)
    except ImportError:
        top = package.split(".")[0]
        cure = f"import {top}" if sys.platform == "emscripten" else f"%pip install {top}"
        raise WarlabError(f"{name} needs {top}. Use a .csv file, or run `{cure}` first.") from None


@contextmanager
def or_damaged(name: str, fix: str) -> Iterator[None]:
    """A library that reads a format raises whatever it trips over. Say that the file is damaged."""
    try:
        yield
    except WarlabError:
        raise
    except Exception:
        raise WarlabError(f"{name} is damaged. {fix}") from None


def make_folder(folder: Path) -> None:
    """Make a folder, and those above it, unless it is there."""
    with _trying_to("make the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a draft beside `path`, which takes its place only once all of it is written."""
    name = as_path(path)
    target = Path(os.path.realpath(name))  # a link keeps pointing at its file
    draft = target.parent / f".warlab-{os.urandom(4).hex()}.tmp"
    with _trying_to("save", name):
        if not target.parent.is_dir():
            raise WarlabError(f'There is no folder "{name.parent}" to save in. Make it first.')
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise WarlabError(f'"{name}" is read-only, so it was kept. Choose another name.')
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # a new file has no permissions to keep, nor some drives
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def check_csv_may_go_to(path: Path) -> None:
    """Refuse a workbook's name, and a file that holds something other than a table of text."""
    start, ending = b"", path.suffix.lower()
    with _trying_to("save", path), suppress(FileNotFoundError), path.open("rb") as file:
        start = file.read(200)
    is_table = ending in (".csv", ".tsv", ".txt") or not start or re.match(rb"\w+,\w+,", start)
    if not is_table or start.startswith(ZIP_START) or ending in (".xlsx", ".xls", ".ods", ".mat"):
        raise WarlabError(f'"{path}" is another kind of file. Give a name that ends in .csv.')


def write_columns(path: str | os.PathLike[str], columns: Mapping[str, NDArray[Any]]) -> None:
    """Write equally long columns of warlab's own numbers and words as a CSV file."""
    check_csv_may_go_to(as_path(path))
    rows = len(next(iter(columns.values())))
    with whole_file(path) as file, TextIOWrapper(file, "utf-8", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(columns)
        for start in range(0, rows, ROWS_AT_ONCE):
            part = (column[start : start + ROWS_AT_ONCE].tolist() for column in columns.values())
            writer.writerows(zip(*part, strict=True))
