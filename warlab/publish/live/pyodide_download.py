"""Getting Pyodide's files from a folder, or from a web address through a cache on disk."""

import json
import shutil
import ssl
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from tqdm import tqdm

from warlab.errors import WarlabError
from warlab.files.disk import as_path
from warlab.publish.live.file_contents import sha256, short_hash
from warlab.publish.live.web_extra import certifi, kernel_constants, pooch

LOCK_FILE = "pyodide-lock.json"  # lists Pyodide's packages, each with its file's SHA-256 hash
RUNTIME_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
# Pyodide publishes no hashes for these files. A school's web filter may answer with a page that
# says "blocked", so each file is recognised by bytes that it always has and such a page doesn't.
EXPECTED_BYTES = {
    LOCK_FILE: b'"packages"',
    "pyodide.mjs": b"loadPyodide",
    "pyodide.asm.mjs": b"_createPyodideModule",
    "pyodide.asm.wasm": b"\0asm",  # the start of every WebAssembly module
    "python_stdlib.zip": b"PK\x05\x06",  # the record that ends every zip file
}
RETRIES = 3  # for each file; pooch waits 1, 2 and 3 seconds between the attempts
TIMEOUT_SECONDS = 60
MANUAL_DOWNLOAD_ADVICE = (
    f"Download pyodide-{kernel_constants.PYODIDE_VERSION}.tar.bz2 from"
    " github.com/pyodide/pyodide/releases, unpack it, and give --pyodide the folder that has"
    f" {LOCK_FILE} in it."
)


class PyodideSource:
    """A copy of Pyodide: a folder on this computer, or the web address of one."""

    def __init__(self, location: str) -> None:
        self.location = location

    def read_lock_file(self) -> dict[str, Any]:
        """Read the lock file, which lists Pyodide's packages."""
        return dict(json.loads(self.read(LOCK_FILE)))

    def read(self, name: str, expected_hash: str | None = None) -> bytes:
        """Read and check one file: a wheel with its hash, the lock file or a runtime file."""
        try:
            is_address = self.location.startswith(("http://", "https://"))
            folder = self._cached(name, expected_hash) if is_address else as_path(self.location)
            return _read_checked(folder / name, name, expected_hash)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise self.error(f"Can't get {name} from {self.location}: {cause}") from None

    def error(self, problem: str) -> WarlabError:
        """An error that states the problem, and then how to get Pyodide by hand."""
        return WarlabError(f"{problem}. {MANUAL_DOWNLOAD_ADVICE}")

    def _cached(self, name: str, expected_hash: str | None) -> Path:
        """Download a file unless the cache has it, and return the cache's folder."""
        version = kernel_constants.PYODIDE_VERSION
        address = self.location.rstrip("/") + "/"
        folder = Path(pooch.os_cache("warlab"), f"pyodide-{version}-{short_hash(address.encode())}")

        try:
            _read_checked(folder / name, name, expected_hash)
        except ValueError:
            (folder / name).unlink()  # it was damaged on the disk, so download it again
        except FileNotFoundError:
            pass

        def download_and_check(url: str, destination: str, _cache: object) -> None:
            _download(url, Path(destination), name)
            _read_checked(Path(destination), name, expected_hash)  # so no bad file is cached

        pooch.get_logger().setLevel("WARNING")  # _download prints a shorter line for each file
        cache = pooch.Pooch(folder, address, {name: expected_hash}, retry_if_failed=RETRIES)
        cache.fetch(name, downloader=download_and_check)
        return folder


def _read_checked(path: Path, name: str, expected_hash: str | None) -> bytes:
    """Read a file, and raise ValueError unless it holds what Pyodide's file `name` should."""
    data = path.read_bytes()
    if not (sha256(data) == expected_hash if expected_hash else EXPECTED_BYTES[name] in data):
        raise ValueError("it is damaged, or a web filter sent a page in its place")
    if name == LOCK_FILE:
        python_version = json.loads(data).get("info", {}).get("python", "")
        if not python_version.startswith(kernel_constants.PYODIDE_PYTHON_VERSION + "."):
            raise ValueError("it belongs to another version of Pyodide")
    return data


def _download(url: str, destination: Path, name: str) -> None:
    """Download one file, with a progress bar. A failure is a ValueError, which pooch retries.

    pooch's own downloader ignores the computer's certificates, so it fails in schools whose network
    inspects HTTPS. This one trusts those, and certifi's, since Python for Macs comes with none.
    """
    print(f"Downloading {name}", flush=True)
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())
    try:
        with (
            urlopen(url, timeout=TIMEOUT_SECONDS, context=trust) as response,
            tqdm.wrapattr(response, "read", response.length, leave=False, disable=None) as reader,
            destination.open("wb") as file,
        ):
            shutil.copyfileobj(reader, file)
            if response.length:  # the number of promised bytes that never came
                raise ValueError("the download was cut short")
    except (OSError, HTTPException) as error:
        raise ValueError(getattr(error, "reason", error)) from None
