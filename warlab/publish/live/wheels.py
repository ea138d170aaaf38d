"""Packing warlab, and pure-Python libraries from this computer, as wheels for Pyodide."""

import io
import re
import zipfile
from dataclasses import dataclass
from importlib import metadata

from packaging.requirements import Requirement

from warlab import __version__
from warlab.errors import WarlabError
from warlab.files.package_data import PACKAGE, shipped_folder
from warlab.publish.lab.folder import SAMPLE_DATA
from warlab.publish.live.file_contents import Files, read_folder
from warlab.publish.live.web_extra import kernel_constants
from warlab.simulation.fast import wasm

# A requirement may apply only on some platforms. These values describe the browser's Python.
PYODIDE_MARKERS = {
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_system": "Emscripten",
    "python_full_version": f"{kernel_constants.PYODIDE_PYTHON_VERSION}.0",
    "python_version": kernel_constants.PYODIDE_PYTHON_VERSION,
    "sys_platform": "emscripten",
}
# The compiled parts of the libraries that we pack are only speed-ups, and can't run in a browser.
SKIPPED_SUFFIXES = (".pyc", ".pyd", ".so", ".map")
WARLAB_SOURCE_PATTERNS = ["*.py", "*.pyi", "*.js", "*.css", "*.html"]
BUILT_IN_CHECK_FILE = re.compile(r"(__init__|expect|lesson_\d+)\.py")


@dataclass
class Wheel:
    """A pure-Python package, ready to be zipped."""

    version: str
    files: Files
    requirements: list[Requirement]

    def zipped(self) -> bytes:
        """The wheel as a zip file. It has no dates in it, so the same files give the same bytes."""
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as wheel:
            for name, data in self.files.items():
                wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return archive.getvalue()


def library_wheel(library: metadata.Distribution) -> Wheel:
    """Pack an installed library, and list what it requires in a browser."""
    files = {
        file.as_posix(): file.read_binary()
        for file in library.files or []
        if file.parts[0] != ".." and file.suffix not in SKIPPED_SUFFIXES
    }
    requirements = [
        requirement
        for requirement in map(Requirement, library.requires or [])
        if not requirement.marker or requirement.marker.evaluate(PYODIDE_MARKERS)
    ]
    return Wheel(library.version, files, requirements)


def warlab_wheel() -> Wheel:
    """Pack warlab with its sample data, the exercises' checks and the compiled fast engine.

    The wheel becomes public, and a teacher may have saved a class list among warlab's files. So
    it takes only source code and the sample files that it knows by name.
    """
    contents = {
        name: data
        for pattern in WARLAB_SOURCE_PATTERNS
        for name, data in read_folder(PACKAGE, pattern).items()
        if not name.startswith(("data/", "notebooks/"))  # an installed warlab has these inside it
    }
    for name in SAMPLE_DATA:
        contents[f"data/{name}"] = (shipped_folder("data") / name).read_bytes()
    for name, data in read_folder(shipped_folder("notebooks") / "checks", "*.py").items():
        if BUILT_IN_CHECK_FILE.fullmatch(name):
            contents[f"notebooks/checks/{name}"] = data
    try:
        contents[wasm.MODULE.relative_to(PACKAGE).as_posix()] = wasm.compile_module()
    except WarlabError as error:
        print(f"{error}\nSo the big take-all runs of lessons 5 to 8 will be too slow for a class.")
    files = {f"warlab/{name}": data for name, data in contents.items()}
    description = f"Metadata-Version: 2.1\nName: warlab\nVersion: {__version__}\n"
    files[f"warlab-{__version__}.dist-info/METADATA"] = description.encode()
    return Wheel(__version__, files, [])
