"""Compile each module only once, as compiling is most of Python's start in a browser.

Python runs a file of this name before all others. Its own cache won't do here: that leaves out the
zipped standard library, and goes by the files' dates, which are new at every visit.
"""

import marshal
import zipimport
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash

KEPT = "/warlab-bytecode"  # worker.js keeps this folder from one visit to the next
HAS_NEWS = "/warlab-bytecode-is-new"  # it saves the folder whenever it finds this file


def compile_once(path: str, source: bytes) -> object:
    """Kept code is used only if it was compiled from this very source, by this Python."""
    __tracebackhide__ = True
    kept, fingerprint = f"{KEPT}/{source_hash(path.encode()).hex()}", source_hash(source)
    try:
        with open(kept, "rb") as file:  # noqa: PTH123 (pathlib would have to be compiled first)
            if file.read(len(fingerprint)) == fingerprint:
                return marshal.loads(file.read())
    except (OSError, EOFError):
        pass
    code = compile(source, path, "exec", dont_inherit=True)
    with open(kept, "wb") as file:  # noqa: PTH123
        file.write(fingerprint + marshal.dumps(code))
    open(HAS_NEWS, "wb").close()  # noqa: PTH123
    return code


if __name__ == "sitecustomize":
    zipimport._compile_source = compile_once  # type: ignore[attr-defined]
    SourceFileLoader.source_to_code = lambda _, source, path, **__: compile_once(path, source)  # type: ignore
