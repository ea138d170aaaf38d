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
from warlab.batch.fast import wasm
from warlab.course.folder import SETTINGS
from warlab.course.pages import read_cells
from warlab.errors import WarlabError
from warlab.files.disk import as_path
from warlab.files.shipped import PACKAGE, shipped_folder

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
AT_START = ["micropip", "ipython", "jedi", "comm", "warlab"]
FROM_PYODIDE = ["matplotlib", "numpy", "tqdm", "typing-extensions"]
ON_IMPORT = {"pandas", "scipy"}  # large, so a student's browser fetches them only if she asks
# Plain Python, packed from this computer. So the widgets' two halves are of one version.
FROM_HERE = [
    *("anywidget", "comm", "ipywidgets", "psygnal"),  # widgets
    *("beautifulsoup4", "et-xmlfile", "mistune", "openpyxl", "soupsieve"),  # files
    "lazy-loader",
]
EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", kernel.PYODIDE_KERNEL_NPM_NAME]
HEAD = b"""<link rel="icon" href="favicon.ico"><script>
if (location.protocol === "file:") alert("The lessons run only from a web space. To try them here, "
  + "run python -m http.server in the site's folder, and open http://localhost:8000");
</script>"""


def live_site(course: Files, pyodide: str | None) -> Files:
    """The files of a JupyterLite that has the course's files in its file list."""
    pyodide = pyodide or kernel.PYODIDE_CDN_URL
    print(f"Making the live lessons, with Pyodide from {pyodide}", flush=True)
    sources = {
        name: [cell["source"] for cell in read_cells(data)]
        for name, data in course.items()
        if name.endswith(".ipynb")
    }
    code = "\n".join(source for cells in sources.values() for source in cells)
    imported = set(re.findall(r"^\s*(?:import|from) +(\w+)", code, re.MULTILINE))
    python = _python(pyodide, imported | ON_IMPORT)
    site = _jupyterlite(course, _digest(python[LOCK]))
    site |= {f"pyodide/{name}": data for name, data in python.items()}

    # By these, live.js tells whether the site's copy of a file, or the student's, has changed.
    editions = {name: sources.get(name, _digest(data)) for name, data in course.items()}
    site["editions.json"] = json.dumps(editions).encode()
    site["warlab.js"] = Path(__file__).with_name("live.js").read_bytes()
    start = b"await import("
    ours_first = start + f"'../warlab.js?{_digest(site['warlab.js'])[:8]}');".encode() + start
    page = site["lab/index.html"].replace(start, ours_first)
    site["lab/index.html"] = page.replace(b"<head>", b"<head>" + HEAD)
    return site


def _jupyterlite(course: Files, lock_digest: str) -> Files:
    python = {
        "pyodideUrl": "./pyodide/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "lockFileURL": f"pyodide/{LOCK}?{lock_digest[:8]}",  # never an older, cached one
            "packages": AT_START,
        },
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
    extensions = Path(sys.prefix, "share/jupyter/labextensions")
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "ignore_contents": [],
        "federated_extensions": [str(extensions / name) for name in EXTENSIONS],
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


def _python(place: str, imported: set[str]) -> Files:
    """Pyodide, cut down to what warlab needs and the notebooks import."""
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
    files["pyodide.js"] = files["pyodide.js"].replace(b"pyodide.asm.mjs", b"pyodide.asm.js")

    packages: dict[str, Any] = {}
    for name in [*FROM_HERE, "warlab"]:
        version, content = _own_package() if name == "warlab" else _installed_package(name)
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
            "imports": [],
            "depends": FROM_HERE + FROM_PYODIDE if name == "warlab" else [],
        }

    wanted = [name for name, package in offered.items() if imported & set(package["imports"])]
    wanted += AT_START + FROM_PYODIDE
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
    return files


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
