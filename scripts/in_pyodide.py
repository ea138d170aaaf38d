"""warlab in plain Pyodide in Chromium, for the tests and the benchmark of the engine there."""

import io
import zipfile
from pathlib import Path

import lazy_loader
from playwright.sync_api import Page, Route

import warlab

PACKAGE = Path(warlab.__file__).parent
START = """async () => {
    const {loadPyodide} = await import("/pyodide.mjs");
    window.notices = [];
    window.python = await loadPyodide({stderr: line => notices.push(line)});
    await python.loadPackage(["numpy", "tqdm"]);
    python.unpackArchive(await (await fetch("/warlab.zip")).arrayBuffer(), "zip");
}"""


def start_python(page: Page, pyodide: Path, module: bytes) -> None:
    """Start the Pyodide in the folder `pyodide`, with warlab and its compiled engine `module`."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("warlab/simulation/fast/engine.wasm", module)
        files.write(lazy_loader.__file__, "lazy_loader.py")
        for path in [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pyi")]:
            files.write(path, path.relative_to(PACKAGE.parent))

    def answer(route: Route) -> None:
        """Answer each of the page's requests from the disk, so that none reaches the network."""
        name = route.request.url.rpartition("/")[2]
        if not name:
            route.fulfill(content_type="text/html", body="")
        elif name == "warlab.zip":
            route.fulfill(body=archive.getvalue())
        else:
            kind = {".mjs": "text/javascript", ".wasm": "application/wasm"}.get(Path(name).suffix)
            route.fulfill(path=pyodide / name, content_type=kind)

    page.route("**", answer)
    page.goto("http://localhost/")
    page.evaluate(START)


def run_python(page: Page, code: str) -> str:
    """Run some code in the page's Python, and return its last line's value as text."""
    return str(page.evaluate("code => python.runPython(code)", code))
