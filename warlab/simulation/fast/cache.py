"""A disk cache for the compiled code. It uses private parts of Numba, so any step may fail."""

import gzip
import hashlib
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, config, serialize
from numba.misc.appdirs import AppDirs

from warlab.simulation.progress import is_headless

FOLDER = Path(__file__).parent
# Everything the compiled code depends on: this folder, and the files that it takes constants from.
SOURCE_FILES = sorted(FOLDER.glob("*.py"))
SOURCE_FILES += [
    FOLDER.parents[1] / name for name in ("cards.py", "randomness.py", "simulation/result_table.py")
]
SOURCE_TEXTS = [path.read_bytes() for path in SOURCE_FILES]


class Cache(caching.NullCache):
    """Stores a compiled function in a file whose name is a hash of everything it depends on.

    Numba's own cache isn't used, because it notices changes only in the function's own source
    file, fails on a damaged file or a full disk, and never reads from an installation that it
    can't write to, as on a JupyterHub server.
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Load the function from the first undamaged file, or return None to have it compiled."""
        with suppress(Exception):  # in case Numba's private API has changed
            target_context.refresh()
            for path in self.paths(sig, target_context):
                with suppress(Exception):  # a missing or damaged file can fail in many ways
                    saved = pickle.loads(gzip.decompress(path.read_bytes()))
                    return compiler.CompileResult._rebuild(target_context, *saved)
        if not is_headless():
            print("Compiling the fast engine, once: this takes some seconds.", file=sys.stderr)
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        """Save the function in the first writable place. gzip's checksum will reveal any damage."""
        with suppress(Exception):  # in case Numba's private API has changed
            saved = gzip.compress(serialize.dumps(cres._reduce()))
            for path in self.paths(sig, cres.target_context):
                with suppress(OSError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(saved)
                    return

    def paths(self, signature: Any, context: Any) -> list[Path]:
        """Return the cache files to try, in order.

        One is in warlab's own folder, and one in the user's cache folder. If NUMBA_CACHE_DIR is
        set, only that folder is used.
        """
        settings = [getattr(config, name) for name in ("BOUNDSCHECK", "OPT")]
        tools = [sys.implementation.cache_tag, numba.__version__, context.codegen().magic_tuple()]
        digest = hashlib.sha256(
            repr([SOURCE_TEXTS, signature, settings, tools]).encode()
        ).hexdigest()
        folders = [FOLDER / "__pycache__", AppDirs("warlab", appauthor=False).user_cache_dir]
        if chosen := getattr(config, "CACHE_DIR", ""):
            folders = [chosen]
        return [Path(folder, f"{self.name}-{digest[:16]}.gz") for folder in folders]
