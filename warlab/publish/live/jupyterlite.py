"""Running JupyterLite's own build, with warlab's settings and the widgets' extensions."""

import json
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from jupyter_core.paths import jupyter_path

from warlab.errors import WarlabError
from warlab.publish.lab.server import SETTINGS
from warlab.publish.live.file_contents import Files, read_folder
from warlab.publish.live.web_extra import kernel_constants

KERNEL_EXTENSION = kernel_constants.PYODIDE_KERNEL_NPM_NAME
EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", KERNEL_EXTENSION]


def build_jupyterlite(course: Files, pyodide_url: str, loaded_packages: list[str]) -> Files:
    """Build a JupyterLite that has the course's files in its file browser.

    Args:
        course: The notebooks and the other files.
        pyodide_url: The script from which JupyterLite gets its Python.
        loaded_packages: The packages that this Python starts with, so JupyterLite needn't install.

    Returns:
        All the files that the build wrote.
    """
    kernel_settings = {
        "pyodideUrl": pyodide_url,
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": loaded_packages},
    }
    page_settings = {
        "appName": "warlab",
        "exposeAppInBrowser": True,  # our scripts reach JupyterLab through window.jupyterapp
        "litePluginSettings": {kernel_constants.PYODIDE_KERNEL_PLUGIN_ID: kernel_settings},
        "settingsOverrides": json.loads((SETTINGS / "overrides.json").read_bytes()),
        # Don't reopen the tabs of the last visit, because each would start a Python of its own.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
    }
    build_settings = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "ignore_contents": [],
        "federated_extensions": [str(extension_folder(name)) for name in EXTENSIONS],
    }
    inputs = {f"files/{name}": data for name, data in course.items()}
    inputs["jupyter-lite.json"] = json.dumps({"jupyter-config-data": page_settings}).encode()
    inputs["jupyter_lite_config.json"] = json.dumps({"LiteBuildConfig": build_settings}).encode()
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in inputs.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
        command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
        build = subprocess.run(command, cwd=scratch, capture_output=True)
        if build.returncode:
            log_end = (build.stdout + build.stderr).decode(errors="replace")[-1500:]
            raise WarlabError(f"JupyterLite's build failed, so nothing was exported:\n{log_end}")
        return read_folder(Path(scratch, "_output"))


def extension_folder(name: str) -> Path:
    """Find a JupyterLab extension wherever Jupyter would, as after `pip install --user`."""
    for folder in jupyter_path("labextensions"):
        if Path(folder, name).is_dir():
            return Path(folder, name)
    raise WarlabError(
        f"The JupyterLab extension {name} isn't installed. Install warlab's extra \"web\" again."
    )


def kernel_library(name: str) -> metadata.Distribution:
    """One of the wheels that come inside the extension for JupyterLite's Python kernel."""
    wheel = next(extension_folder(KERNEL_EXTENSION).rglob(f"{name.replace('-', '_')}-*.whl"))
    return next(iter(metadata.distributions(path=[str(wheel)])))
