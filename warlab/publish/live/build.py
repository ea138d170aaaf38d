"""A JupyterLite that runs a course in the browser, and carries all that it loads.

JupyterLite is JupyterLab with no server, and its Python is Pyodide. Pyodide's lock file lists the
packages that it can load. Ours lists only what the site serves, and adds warlab.
"""

import hashlib
import io
import json
import re
import ssl
import subprocess
import sys
import tempfile
import zipfile
from http.client import HTTPException
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from warlab import __version__
from warlab.errors import WarlabError
from warlab.files.disk import as_path
from warlab.files.package_data import PACKAGE, shipped_folder
from warlab.publish.lab.folder import SETTINGS
from warlab.publish.site.cells import read_cells
from warlab.simulation.fast import wasm

try:
    import certifi
    from jupyterlite_pyodide_kernel import constants as kernel
except ImportError:
    raise WarlabError(
        "The live lessons need warlab's extra \"web\". In warlab's own folder, run:"
        " python start.py export DIR --live"
    ) from None

Files = dict[str, bytes]
LOCK = "pyodide-lock.json"
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
FROM_KERNEL = ["ipykernel", "piplite", "pyodide-kernel"]  # or each start would install them anew
FROM_PYODIDE = ["ipython", "jedi", "matplotlib", "micropip", "numpy", "tqdm", "typing-extensions"]
ON_IMPORT = {"pandas", "scipy"}  # large, so a student's browser fetches them only if she asks
# Plain Python, packed from this computer. So the widgets' two halves are of one version.
FROM_HERE = [
    *("anywidget", "comm", "ipywidgets", "psygnal"),  # widgets
    *("beautifulsoup4", "et-xmlfile", "mistune", "openpyxl", "soupsieve"),  # files
    "lazy-loader",
]
FOR_PAGES = ["justhtml", "latex2mathml", "ziafont", "ziamath"]  # also, but loaded only to hand in
BUILT_IN = {*sys.stdlib_module_names, "js", "pyodide", "pyodide_js"}
EXTENSIONS_FOLDER = Path(sys.prefix, "share/jupyter/labextensions")
EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", kernel.PYODIDE_KERNEL_NPM_NAME]
SCRIPTS = Path(__file__).with_name("in_browser")
IMPORT = re.compile(
    r"(?:^|[;:])\s*(?:from +(\w+)[\w.]* +import\b|import +([\w., ]+))", re.MULTILINE
)


def live_site(course: Files, pyodide: str | None) -> Files:
    """The files of a JupyterLite that has the course's files in its file list."""
    pyodide = pyodide or kernel.PYODIDE_CDN_URL
    print(f"Making the live lessons, with Pyodide from {pyodide}", flush=True)
    notebooks = {name: read_cells(data) for name, data in course.items() if name.endswith(".ipynb")}
    code = [c["source"] for cells in notebooks.values() for c in cells if c["cell_type"] == "code"]
    modules = [
        data.decode(errors="replace") for name, data in course.items() if name.endswith(".py")
    ]
    python, importable = _python(pyodide, _imports(code) | ON_IMPORT, _imports(modules))
    importable |= {part for name in course for part in name.removesuffix(".py").split("/")}
    if missing := sorted(_imports(code + modules) - importable):
        print(f"The browser's Python has no {', '.join(missing)}, so that import will fail there.")

    # Their folder is named after its contents, so a browser never runs an older, cached script.
    scripts = {path.name: path.read_bytes() for path in sorted(SCRIPTS.glob("*.js"))}
    scripts["sitecustomize.txt"] = (SCRIPTS / "sitecustomize.py").read_bytes()  # servers run .py
    folder = f"warlab/{_digest(b''.join(scripts.values()))[:8]}"
    site = _jupyterlite(course, f"./{folder}/worker.js")
    site |= {f"pyodide/{name}": data for name, data in python.items()}
    site |= {f"{folder}/{name}": data for name, data in scripts.items()}
    site["warlab.js"] = f'import "./{folder}/main.js";'.encode()
    site["preview.py"] = Path(__file__).with_name("preview.py").read_bytes()

    # With these, lesson_updates.js can tell which has changed: the site's copy of a file, or the
    # student's.
    sources = {name: [cell["source"] for cell in cells] for name, cells in notebooks.items()}
    editions = {name: sources.get(name, _digest(data)) for name, data in course.items()}
    site["editions.json"] = json.dumps(editions).encode()
    page = _patched(site["lab/index.html"], b"await import(", b"await startWarlab(); await import(")
    head = b"<head>" + (SCRIPTS / "start.html").read_bytes()
    site["lab/index.html"] = _patched(page, b"<head>", head)
    return site


def _imports(sources: list[str]) -> set[str]:
    """The packages that this code imports. It needn't be right Python yet, as in an exercise."""
    lists = [one or several for source in sources for one, several in IMPORT.findall(source)]
    return {name for names in lists for name in re.findall(r"(?:^|,) *(\w+)", names)}


def _patched(file: bytes, old: bytes, new: bytes) -> bytes:
    if old not in file:
        raise WarlabError(
            f'warlab can\'t use this JupyterLite or Pyodide: it has no "{old.decode()}" to change.'
            ' Install warlab\'s extra "web" again, and leave out --pyodide if you can.'
        )
    return file.replace(old, new)


def _jupyterlite(course: Files, worker: str) -> Files:
    python = {
        "pyodideUrl": worker,
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": FROM_HERE + FROM_KERNEL + FROM_PYODIDE
        },  # loaded already
    }
    settings = json.loads((SETTINGS / "overrides.json").read_bytes())
    page = {
        "appName": "warlab",
        "exposeAppInBrowser": True,
        "litePluginSettings": {kernel.PYODIDE_KERNEL_PLUGIN_ID: python},
        "settingsOverrides": settings,
        # Old tabs aren't opened again, as each would start a Python of its own.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
    }
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "ignore_contents": [],
        "federated_extensions": [str(EXTENSIONS_FOLDER / name) for name in EXTENSIONS],
    }
    inputs = {f"files/{name}": data for name, data in course.items()}
    inputs["jupyter-lite.json"] = json.dumps({"jupyter-config-data": page}).encode()
    inputs["jupyter_lite_config.json"] = json.dumps({"LiteBuildConfig": build}).encode()
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in inputs.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
        command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=scratch, capture_output=True)
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace")[-1500:]
            raise WarlabError(f"JupyterLite's build failed, so nothing was exported:\n{said}")
        return _files_in(Path(scratch, "_output"))


def _python(place: str, in_cells: set[str], in_modules: set[str]) -> tuple[Files, set[str]]:
    """Pyodide, cut down to what warlab needs and the course imports, and the names that import.

    JupyterLite loads a package when a cell imports it. A module's packages load at the start.
    """
    text = _fetch(place, LOCK)
    try:
        lock = json.loads(text)
        version, offered = lock["info"]["python"], lock["packages"]
    except (KeyError, TypeError, ValueError):
        raise WarlabError(f"{place} doesn't have Pyodide's {LOCK}. {_advice()}") from None
    if not version.startswith(kernel.PYODIDE_PYTHON_VERSION + "."):
        raise WarlabError(f"{place} is another version of Pyodide. {_advice()}")

    # Many web servers don't know that ".mjs" is JavaScript, and a browser then refuses the file.
    files = {name.replace(".mjs", ".js"): _fetch(place, name) for name in RUNTIME}
    files["pyodide.js"] = _patched(files["pyodide.js"], b"pyodide.asm.mjs", b"pyodide.asm.js")

    def providing(imports: set[str]) -> list[str]:
        return [name for name, package in offered.items() if imports & set(package["imports"])]

    ours = {name: _installed_package(name) for name in FROM_HERE + FOR_PAGES}
    ours |= {name: _kernel_package(name) for name in FROM_KERNEL}
    ours["warlab"] = _own_package()
    needs = FROM_HERE + FROM_KERNEL + FROM_PYODIDE + providing(in_modules)
    packages: dict[str, Any] = {}
    for name, (version, content) in ours.items():
        wheel = _zipped(content)
        file_name = f"{name.replace('-', '_')}-{version}-0{_digest(wheel)[:8]}-py3-none-any.whl"
        files[file_name] = wheel
        packages[name] = {
            "name": name,
            "version": version,
            "file_name": file_name,
            "sha256": _digest(wheel),
            "install_dir": "site",
            "package_type": "package",
            "imports": sorted({re.split(r"[/.-]", path)[0] for path in content}),
            "depends": needs if name == "warlab" else [],
        }

    wanted = needs + providing(in_cells)
    while wanted:
        name = re.sub(r"[_.]", "-", wanted.pop().lower())
        if name in packages:
            continue
        if name not in offered:
            raise WarlabError(f"The Pyodide in {place} has no {name}. {_advice()}")
        packages[name] = package = offered[name]
        files[package["file_name"]] = wheel = _fetch(place, package["file_name"])
        if _digest(wheel) != package["sha256"]:
            raise WarlabError(f"{package['file_name']} from {place} is damaged. Get it again.")
        wanted += package["depends"]
    files[LOCK] = json.dumps({**lock, "packages": packages}, sort_keys=True).encode()
    return files, BUILT_IN.union(*(package["imports"] for package in packages.values()))


def _fetch(place: str, name: str) -> bytes:
    try:
        if not place.startswith(("http://", "https://")):
            return (as_path(place) / name).read_bytes()
        trust = ssl.create_default_context()
        trust.load_verify_locations(certifi.where())  # python.org's Python for Macs has none
        with urlopen(f"{place.rstrip('/')}/{name}", timeout=60, context=trust) as answer:
            return bytes(answer.read())
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "strerror", None) or getattr(error, "reason", error)
        raise WarlabError(f"Can't get {name} from {place}: {cause}. {_advice()}") from None


def _advice() -> str:
    archive = f"pyodide-{kernel.PYODIDE_VERSION}.tar.bz2"
    return (
        f"Download {archive} from github.com/pyodide/pyodide/releases, unpack it, and give"
        f" --pyodide the folder that has {LOCK} in it."
    )


def _installed_package(name: str) -> tuple[str, Files]:
    """A package's version and files. Its compiled parts only speed up its Python, and stay here."""
    package = metadata.distribution(name)
    files = {
        file.as_posix(): file.read_binary()
        for file in package.files or []
        if file.parts[0] != ".." and file.suffix not in (".pyc", ".pyd", ".so", ".map")
    }
    return package.version, files


def _kernel_package(name: str) -> tuple[str, Files]:
    """The version and files of a package that comes with JupyterLite's kernel."""
    folder = EXTENSIONS_FOLDER / kernel.PYODIDE_KERNEL_NPM_NAME
    path = next(folder.rglob(f"{name.replace('-', '_')}-*.whl"))
    with zipfile.ZipFile(path) as wheel:
        return path.name.split("-")[1], {file: wheel.read(file) for file in wheel.namelist()}


def _own_package() -> tuple[str, Files]:
    """warlab's version and files, with its data and the exercises' checks, but no notebooks."""
    own = {name: data for name, data in _files_in(PACKAGE).items() if "notebooks/" not in name}
    checks = shipped_folder("notebooks") / "checks"
    for place, folder in {"data": shipped_folder("data"), "notebooks/checks": checks}.items():
        own |= {f"{place}/{name}": data for name, data in _files_in(folder).items()}
    try:
        own[wasm.MODULE.relative_to(PACKAGE).as_posix()] = wasm.compile_module()
    except WarlabError as error:
        print(f"{error}\nSo the big take-all runs of lessons 5 to 8 will be too slow for a class.")
    files = {f"warlab/{name}": data for name, data in own.items()}
    about = f"Metadata-Version: 2.1\nName: warlab\nVersion: {__version__}\n"
    files[f"warlab-{__version__}.dist-info/METADATA"] = about.encode()
    return __version__, files


def _files_in(folder: Path) -> Files:
    paths = [path for path in sorted(folder.rglob("*")) if path.parent.name != "__pycache__"]
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}


def _zipped(files: Files) -> bytes:
    """The same files always give the same bytes, so a browser needn't fetch them again."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as wheel:
        for name, data in files.items():
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
