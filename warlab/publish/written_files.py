"""Updating the files that warlab wrote in a folder, without replacing one that was edited."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from warlab.files.disk import atomic_write, make_folder


class WrittenFiles:
    """The files that warlab wrote in a folder, recorded with their hashes in a hidden JSON file.

    A file that no longer matches its recorded fingerprint (its hash) has been edited by someone,
    and is never replaced.

    Attributes:
        path: The JSON file that holds the record.
        folder: The folder that it describes. File names are relative to this.
        fingerprints: The fingerprint of each recorded file, by name. While a file is being
            replaced, its entry holds both the old and the new one, with a space between.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, path.parent
        try:
            stored = dict(json.loads(path.read_bytes()))
            self.fingerprints = {
                name: str(value) for name, value in stored.items() if self._is_inside(name)
            }
        except (OSError, TypeError, ValueError):
            # With a missing or damaged record, every existing file counts as edited.
            self.fingerprints = {}

    def matches(self, name: str, data: bytes) -> bool:
        """Return whether `data` is what warlab wrote under this name."""
        # warlab 1.0 recorded the hash of the exact bytes, without normalising line endings.
        plain_hash = hashlib.sha256(data).hexdigest()
        recorded = self.fingerprints.get(name, "").split()
        return fingerprint(data) in recorded or plain_hash in recorded

    def is_edited(self, name: str) -> bool:
        """Return whether this file exists, and is not what warlab wrote there."""
        path = self.folder / name
        return path.is_file() and not self.matches(name, path.read_bytes())

    def differs(self, name: str, data: bytes) -> bool:
        """Return whether this file is missing, or different from `data`."""
        path = self.folder / name
        return not path.is_file() or fingerprint(path.read_bytes()) != fingerprint(data)

    def write(self, files: dict[str, bytes]) -> list[str]:
        """Write these files in order, and return the names of those skipped as edited."""
        changed = [name for name in files if self.differs(name, files[name])]
        edited = [name for name in changed if self.is_edited(name)]
        to_write = [name for name in changed if name not in edited]
        # Record both versions first. If the program is interrupted while it writes, the next run
        # then mistakes neither the old nor the new version for an edit.
        for name in to_write:
            old = self.fingerprints.get(name, "")
            self.fingerprints[name] = f"{old} {fingerprint(files[name])}"
        self._save()
        for name in to_write:
            write_file(self.folder / name, files[name])
        self.fingerprints |= {
            name: fingerprint(data) for name, data in files.items() if name not in edited
        }
        self._save()
        return edited

    def remove(self, name: str) -> None:
        """Delete a recorded file, and any folders that this leaves empty."""
        (self.folder / name).unlink(missing_ok=True)
        del self.fingerprints[name]
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (self.folder / parent).rmdir()  # this fails unless the folder is empty

    def _is_inside(self, name: str) -> bool:
        return (self.folder / name).resolve().is_relative_to(self.folder.resolve())

    def _save(self) -> None:
        record = json.dumps(self.fingerprints, indent=0).encode()
        if self.fingerprints and self.differs(self.path.name, record):
            write_file(self.path, record)


def fingerprint(data: bytes) -> str:
    """Return a hash of a file's contents. It ignores line endings, which Git changes on Windows."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def write_file(path: Path, data: bytes) -> None:
    """Write a file completely or not at all, creating its folder if necessary."""
    make_folder(path.parent)
    with atomic_write(path) as file:
        file.write(data)
