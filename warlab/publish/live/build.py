"""Assembling the live site from JupyterLite, Pyodide, a course and warlab's own scripts.

JupyterLite is JupyterLab without a server, and Pyodide is Python compiled for browsers. The site
holds every file that they load, so a student's browser contacts no other address.
"""

import base64
import hashlib
import json
import re
from pathlib import Path

from warlab.publish.live.file_contents import (
    Files,
    read_folder,
    replace_required,
    sha256,
    short_hash,
)
from warlab.publish.live.jupyterlite import build_jupyterlite
from warlab.publish.live.pyodide_download import RUNTIME_FILES, PyodideSource
from warlab.publish.live.python_packages import LOADED_AT_START, python_packages
from warlab.publish.live.web_extra import kernel_constants
from warlab.publish.site.cells import read_cells

IN_BROWSER = Path(__file__).with_name("in_browser")
IMPORT_STATEMENT = re.compile(
    r"(?:^|[;:])\s*(?:from +(\w+)[\w.]* +import\b|import +([\w., ]+))", re.MULTILINE
)


def live_site(course: Files, pyodide: str | None) -> Files:
    """Build the contents of a site's folder live/.

    Args:
        course: The notebooks and other files that students see in JupyterLab's file browser.
        pyodide: The folder or address of Pyodide, or None to download the official one.

    Returns:
        Each file's contents, by its path inside live/.
    """
    source = PyodideSource(pyodide or kernel_constants.PYODIDE_CDN_URL)
    print(f"Making the live lessons, with Pyodide from {source.location}", flush=True)
    lock = source.read_lock_file()
    runtime = _pyodide_runtime(source)
    packages = _packages_for(course, source, lock)

    # These two folders are named after their contents, so that even a browser with no service
    # worker never mixes cached files of an older export with newer ones.
    runtime_folder = f"pyodide/{short_hash(*runtime.values())}"
    scripts = _scripts(runtime_folder)
    scripts_folder = f"warlab/{short_hash(*scripts.values())}"
    cache_handler = scripts.pop("service_worker.js")

    site = build_jupyterlite(course, f"./{scripts_folder}/worker.js", LOADED_AT_START)
    site |= {f"pyodide/{name}": data for name, data in packages.items()}
    site |= {f"{runtime_folder}/{name}": data for name, data in runtime.items()}
    site |= {f"{scripts_folder}/{name}": data for name, data in scripts.items()}
    site["warlab.js"] = f'import "./{scripts_folder}/main.js";'.encode()
    site["lab/index.html"] = _with_start_script(site["lab/index.html"])
    site["preview.py"] = Path(__file__).with_name("preview.py").read_bytes()
    site["editions.json"] = _course_versions(course)
    # A site can have only one service worker, so our handler goes in front of JupyterLite's.
    site["service-worker.js"] = cache_handler + site["service-worker.js"]
    site["file-hashes.json"] = _file_hashes(site)
    return site


def _pyodide_runtime(source: PyodideSource) -> Files:
    """The interpreter and the standard library.

    The .mjs files are renamed to .js. Many web servers don't know that .mjs is JavaScript, and
    browsers then refuse to run the file.
    """
    files = {name.replace(".mjs", ".js"): source.read(name) for name in RUNTIME_FILES}
    loader = replace_required(files["pyodide.js"], b"pyodide.asm.mjs", b"pyodide.asm.js")
    return files | {"pyodide.js": loader}


def _packages_for(course: Files, source: PyodideSource, lock: dict[str, object]) -> Files:
    """Gather the packages that a course imports, and name any that the browser can't have."""
    cell_imports, module_imports = set(), set()
    for name, data in course.items():
        if name.endswith(".ipynb"):
            code = [cell["source"] for cell in read_cells(data) if cell["cell_type"] == "code"]
            cell_imports |= _imported_names("\n".join(code))
        elif name.endswith(".py"):
            module_imports |= _imported_names(data.decode(errors="replace"))
    packages, importable = python_packages(source, lock, cell_imports, module_imports)
    importable |= {part for name in course for part in name.removesuffix(".py").split("/")}
    if missing := sorted((cell_imports | module_imports) - importable):
        print(f"The browser's Python has no {', '.join(missing)}, so that import will fail there.")
    return packages


def _imported_names(code: str) -> set[str]:
    """The top-level names that code imports. It isn't parsed, as an exercise may be unfinished."""
    name_lists = [single or several for single, several in IMPORT_STATEMENT.findall(code)]
    return {name for names in name_lists for name in re.findall(r"(?:^|,) *(\w+)", names)}


def _scripts(runtime_folder: str) -> Files:
    """The scripts in in_browser/, and a generated module that tells them where Pyodide is."""
    return read_folder(IN_BROWSER, "*.js") | {
        "runtime_folder.js": f'export const RUNTIME_FOLDER = "{runtime_folder}/";\n'.encode(),
        # Served as .txt, because some web servers try to run a .py file instead of sending it.
        "sitecustomize.txt": (IN_BROWSER / "sitecustomize.py").read_bytes(),
    }


def _with_start_script(page: bytes) -> bytes:
    """Make JupyterLite's page run main.js, by way of start.html, before JupyterLite starts."""
    page = replace_required(page, b"await import(", b"await startWarlab(); await import(")
    return replace_required(page, b"<head>", b"<head>" + (IN_BROWSER / "start.html").read_bytes())


def _course_versions(course: Files) -> bytes:
    """JSON from which lesson_updates.js tells whether the teacher or the student changed a file.

    A notebook is identified by its cells' sources, so that running it doesn't count as a change.
    Any other file is identified by its hash.
    """
    versions = {
        name: [cell["source"] for cell in read_cells(data)]
        if name.endswith(".ipynb")
        else sha256(data)
        for name, data in course.items()
    }
    return json.dumps(versions).encode()


def _file_hashes(site: Files) -> bytes:
    """JSON with each file's hash, which service_worker.js compares with the browser's cached copy.

    The hashes are in the format of Subresource Integrity, so the browser does the comparing.
    """
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in site.items()
    }
    return json.dumps(hashes).encode()
