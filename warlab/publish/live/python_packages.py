"""Choosing the packages of the browser's Python, and writing the lock file that lists them.

Pyodide can load only the packages in its lock file. The site's lock file lists exactly the wheels
that the site serves: some from Pyodide, and others packed from this computer, warlab among them.
"""

import json
import re
import sys
from importlib import metadata
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from warlab.errors import WarlabError
from warlab.publish.live.file_contents import Files, sha256, short_hash
from warlab.publish.live.jupyterlite import kernel_library
from warlab.publish.live.pyodide_download import LOCK_FILE, PyodideSource
from warlab.publish.live.wheels import Wheel, library_wheel, warlab_wheel

LockEntries = dict[str, dict[str, Any]]  # the "packages" of a lock file, by name

FROM_PYODIDE = ["ipython", "jedi", "matplotlib", "micropip", "numpy", "tqdm", "typing-extensions"]
# JupyterLite would install these again at every start if the lock file didn't list them.
FROM_KERNEL = ["ipykernel", "piplite", "pyodide-kernel"]
# Packed from this computer, so that a widget's Python and its JavaScript are of the same version.
FROM_THIS_COMPUTER = [
    *("anywidget", "comm", "ipywidgets", "psygnal"),  # for widgets
    *("beautifulsoup4", "et-xmlfile", "mistune", "openpyxl", "soupsieve"),  # for reading files
    "lazy-loader",
]
LOADED_AT_START = FROM_THIS_COMPUTER + FROM_KERNEL + FROM_PYODIDE
# Also packed from this computer. worker.js loads them when a student downloads a page to hand in.
FOR_HANDING_IN = ["justhtml", "latex2mathml", "ziafont", "ziamath"]
# Served in case a student imports them, and fetched only then, because they are large.
OPTIONAL_IMPORTS = {"pandas", "scipy"}
# ipywidgets requires these, but they hold only JavaScript, which JupyterLite already has.
JAVASCRIPT_ONLY = {"jupyterlab-widgets", "widgetsnbextension"}
BUILT_IN_MODULES = {*sys.stdlib_module_names, "js", "pyodide", "pyodide_js"}


def python_packages(
    pyodide: PyodideSource, lock: dict[str, Any], cell_imports: set[str], module_imports: set[str]
) -> tuple[Files, set[str]]:
    """Gather the wheels that warlab and a course need.

    Args:
        pyodide: Where to get Pyodide's own wheels.
        lock: That Pyodide's lock file.
        cell_imports: What the notebooks import. JupyterLite loads these when a cell imports them.
        module_imports: What the course's .py files import. JupyterLite doesn't look inside those
            files, so these packages are loaded at every start.

    Returns:
        The wheels with the site's lock file, and the names that can be imported in the browser.
    """
    available: LockEntries = lock["packages"]

    def packages_providing(imports: set[str]) -> list[str]:
        return [name for name, entry in available.items() if imports & set(entry["imports"])]

    files: Files = {}
    entries: LockEntries = {}
    for name, wheel in _packed_wheels(available).items():
        data = wheel.zipped()
        entries[name] = _lock_entry(name, wheel, data)
        files[entries[name]["file_name"]] = data
    entries["warlab"]["depends"] = LOADED_AT_START + packages_providing(module_imports)

    wanted = packages_providing(cell_imports | OPTIONAL_IMPORTS)
    wanted += [name for entry in entries.values() for name in entry["depends"]]
    while wanted:
        name = canonicalize_name(wanted.pop())
        if name in entries:
            continue
        if name not in available:
            raise pyodide.error(f"The Pyodide in {pyodide.location} has no {name}")
        entries[name] = entry = available[name]
        files[entry["file_name"]] = pyodide.read(entry["file_name"], entry["sha256"])
        wanted += entry["depends"]
    files[LOCK_FILE] = json.dumps({**lock, "packages": entries}, sort_keys=True).encode()
    return files, BUILT_IN_MODULES.union(*(entry["imports"] for entry in entries.values()))


def _packed_wheels(available: LockEntries) -> dict[str, Wheel]:
    """warlab, the libraries listed above, and whatever they require that Pyodide can't supply."""
    libraries = {name: metadata.distribution(name) for name in FROM_THIS_COMPUTER + FOR_HANDING_IN}
    libraries |= {name: kernel_library(name) for name in FROM_KERNEL}
    wheels = {name: library_wheel(library) for name, library in libraries.items()}
    unchecked = list(wheels)
    while unchecked:
        required_by = unchecked.pop()
        for name, requirement in _requirements(wheels[required_by]).items():
            in_pyodide = name in available and requirement.specifier.contains(
                available[name]["version"], prereleases=True
            )
            if name not in wheels and not in_pyodide:
                wheels[name] = library_wheel(_pure_python_library(requirement, required_by))
                unchecked.append(name)
    return wheels | {"warlab": warlab_wheel()}


def _requirements(wheel: Wheel) -> dict[str, Requirement]:
    """The Python packages that a wheel requires, by their names in a lock file."""
    by_name = {str(canonicalize_name(each.name)): each for each in wheel.requirements}
    return {name: each for name, each in by_name.items() if name not in JAVASCRIPT_ONLY}


def _pure_python_library(requirement: Requirement, required_by: str) -> metadata.Distribution:
    """The installed library that meets a requirement, provided that it can run in a browser."""
    library = next(iter(metadata.distributions(name=requirement.name)), None)
    if library is None or "Root-Is-Purelib: true" not in (library.read_text("WHEEL") or ""):
        raise WarlabError(
            f"This version of {required_by} requires {requirement}, which the browser's Python"
            f" lacks. Install an older {required_by}, and export again."
        )
    return library


def _lock_entry(name: str, wheel: Wheel, data: bytes) -> dict[str, Any]:
    """Describe a packed wheel in the format of Pyodide's lock file."""
    build_tag = f"0{short_hash(data)}"  # a wheel's build tag must start with a digit
    return {
        "name": name,
        "version": wheel.version,
        "file_name": f"{name.replace('-', '_')}-{wheel.version}-{build_tag}-py3-none-any.whl",
        "sha256": sha256(data),
        "install_dir": "site",
        "package_type": "package",
        "imports": sorted({re.split(r"[/.-]", path)[0] for path in wheel.files}),
        "depends": sorted(_requirements(wheel)),
    }
