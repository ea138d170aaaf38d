"""Writing files over older ones of ours, and never over one that somebody has edited."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from warlab.files.disk import make_folder, whole_file


class Ledger:
    """A file that lists what we put in its folder, as {name: fingerprint}."""

    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, path.parent
        try:
            listed = dict(json.loads(path.read_bytes()))
            self.marks = {name: str(mark) for name, mark in listed.items() if self._has(name)}
        except (OSError, TypeError, ValueError):  # then all that differs from ours counts as edited
            self.marks = {}
        self._saved = dict(self.marks)

    def lists(self, name: str, data: bytes) -> bool:
        """Is this what we put there?"""
        as_it_is = hashlib.sha256(data).hexdigest()  # as warlab 1.0 listed the lessons
        return not {fingerprint(data), as_it_is}.isdisjoint(self.marks.get(name, "").split())

    def is_edited(self, name: str) -> bool:
        path = self.folder / name
        return path.is_file() and not self.lists(name, path.read_bytes())

    def differs(self, name: str, data: bytes) -> bool:
        """Is the file missing, or different from `data`?"""
        path = self.folder / name
        return not path.is_file() or fingerprint(path.read_bytes()) != fingerprint(data)

    def write(self, files: dict[str, bytes]) -> list[str]:
        """Write these files in order. Return the names of those that are kept as edited."""
        changed = [name for name in files if self.differs(name, files[name])]
        kept = [name for name in changed if self.is_edited(name)]
        due = [name for name in changed if name not in kept]
        # Both versions are listed meanwhile. If we are cut off, neither will pass for an edit.
        for name in due:
            self.marks[name] = f"{self.marks.get(name, '')} {fingerprint(files[name])}"
        self._save()
        for name in due:
            write_file(self.folder / name, files[name])
        self.marks |= {name: fingerprint(files[name]) for name in files if name not in kept}
        self._save()
        return kept

    def remove(self, name: str) -> None:
        """Delete a file, and the folders that it leaves empty."""
        (self.folder / name).unlink(missing_ok=True)
        del self.marks[name]
        for above in Path(name).parents[:-1]:
            with suppress(OSError):
                (self.folder / above).rmdir()

    def _has(self, name: str) -> bool:
        return (self.folder / name).resolve().is_relative_to(self.folder.resolve())

    def _save(self) -> None:
        if self.marks != self._saved:
            write_file(self.path, json.dumps(self.marks, indent=0).encode())
            self._saved = dict(self.marks)


def fingerprint(data: bytes) -> str:
    """Git changes the ends of lines on Windows, which is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def write_file(path: Path, data: bytes) -> None:
    """Write a whole file, and make its folder if need be."""
    make_folder(path.parent)
    with whole_file(path) as file:
        file.write(data)
