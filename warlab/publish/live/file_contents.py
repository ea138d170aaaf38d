"""Helpers for files that are held in memory while the live site is built."""

import hashlib
from pathlib import Path

from warlab.errors import WarlabError

Files = dict[str, bytes]  # each file's contents, by its relative path with forward slashes


def read_folder(folder: Path, pattern: str = "*") -> Files:
    """Read the files that match a glob pattern, in a folder and all its sub-folders."""
    paths = [path for path in sorted(folder.rglob(pattern)) if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def sha256(data: bytes) -> str:
    """The SHA-256 hash of some bytes, in hexadecimal."""
    return hashlib.sha256(data).hexdigest()


def short_hash(*contents: bytes) -> str:
    """A hash to put in a file's or folder's name, so that new contents get a new address."""
    return sha256(b"".join(contents))[:8]


def replace_required(file: bytes, old: bytes, new: bytes) -> bytes:
    """Replace text in a file of JupyterLite or Pyodide, and raise an error if it isn't there."""
    if old not in file:
        raise WarlabError(
            f'warlab can\'t use this JupyterLite or Pyodide: it has no "{old.decode()}" to change.'
            ' Install warlab\'s extra "web" again, and leave out --pyodide if you can.'
        )
    return file.replace(old, new)
