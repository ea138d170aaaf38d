"""A bytecode cache that lasts between visits. Compiling is most of Python's start in a browser.

Python imports a module of this name at start-up. Its usual __pycache__ doesn't help here: that
skips the zipped standard library, and relies on the files' dates, which are new at every visit.
"""

import marshal
import zipimport
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash

CACHE_FOLDER = "/warlab-bytecode"  # worker.js keeps this folder in the browser's storage
CHANGED_FLAG = "/warlab-bytecode-is-new"  # worker.js saves the folder whenever this file exists


def compile_with_cache(path: str, source: bytes) -> object:
    """Compile a module, unless the cache has it from the same source and version of Python."""
    __tracebackhide__ = True  # IPython then leaves this frame out of a student's SyntaxError
    cache_file = f"{CACHE_FOLDER}/{source_hash(path.encode()).hex()}"
    fingerprint = source_hash(source)
    try:
        with open(cache_file, "rb") as file:  # noqa: PTH123 (pathlib isn't compiled yet)
            if file.read(len(fingerprint)) == fingerprint:
                return marshal.loads(file.read())
    except (OSError, EOFError):
        pass
    code = compile(source, path, "exec", dont_inherit=True)
    with open(cache_file, "wb") as file:  # noqa: PTH123
        file.write(fingerprint + marshal.dumps(code))
    open(CHANGED_FLAG, "wb").close()  # noqa: PTH123
    return code


if __name__ == "sitecustomize":  # only at the start-up of the browser's Python
    zipimport._compile_source = compile_with_cache  # type: ignore[attr-defined]
    SourceFileLoader.source_to_code = (  # type: ignore[method-assign]
        lambda _, source, path, **__: compile_with_cache(path, source)  # type: ignore[assignment]
    )
