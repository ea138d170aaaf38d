"""Which packages the live site serves, and what is in those that export packs."""

import io
import json
import shutil
import zipfile
from importlib import import_module, metadata

import pytest

import warlab as wl
from tests.support.live import PROJECT, pyodide_folder

pytestmark = pytest.mark.exhaustive


def live_module(name):
    """These need the extra "web", so they aren't imported while the tests are collected."""
    return import_module(f"warlab.publish.live.{name}")


@pytest.fixture(autouse=True)
def _no_compiling(monkeypatch):
    monkeypatch.setattr("warlab.simulation.fast.wasm.compile_module", lambda: b"")


@pytest.fixture
def lock_if_mistune_required(monkeypatch):
    """A function that gives mistune more requirements, and returns the site's lock entries."""
    original = metadata.Distribution.requires.fget

    def build(*added):
        def requires(library):
            return list(added) if library.name == "mistune" else original(library)

        monkeypatch.setattr(metadata.Distribution, "requires", property(requires))
        source = live_module("pyodide_download").PyodideSource(pyodide_folder())
        gather = live_module("python_packages").python_packages
        files, _ = gather(source, source.read_lock_file(), set(), set())
        entries = json.loads(files["pyodide-lock.json"])["packages"]
        assert all(entry["file_name"] in files for entry in entries.values())
        return entries

    return build


def test_a_librarys_new_requirements_are_served_and_loaded_with_it(lock_if_mistune_required):
    entries = lock_if_mistune_required(
        "six",  # Pyodide has it
        "Python_JSON_Logger",  # only this computer has it
        "psutil; sys_platform == 'linux'",
        "psutil; extra == 'speed'",
    )
    assert entries["mistune"]["depends"] == ["python-json-logger", "six"]
    assert "pythonjsonlogger" in entries["python-json-logger"]["imports"]
    assert entries["openpyxl"]["depends"] == ["et-xmlfile"]


@pytest.mark.parametrize("requirement", ["llvmlite", "numpy>=99", "not-installed"])
def test_a_requirement_that_a_browser_cannot_have_stops_the_export(
    requirement, lock_if_mistune_required
):
    with pytest.raises(wl.WarlabError, match=f"mistune requires {requirement}"):
        lock_if_mistune_required(requirement)


def test_warlabs_wheel_has_all_its_code_and_none_of_the_teachers_files(tmp_path, monkeypatch):
    wheels = live_module("wheels")
    for name in ("data", "notebooks/checks"):
        folder = shutil.copytree(PROJECT / name, tmp_path / name)
        (folder / "class_list.csv").write_text("Ana,Ben")
        (folder / "class_list.py").write_text("NAMES = ['Ana', 'Ben']")
    monkeypatch.setattr(wheels, "shipped_folder", lambda name: tmp_path / name)
    packed = zipfile.ZipFile(io.BytesIO(wheels.warlab_wheel().zipped())).namelist()
    assert "class_list" not in str(packed)
    checks = {f"warlab/notebooks/checks/{p.name}" for p in PROJECT.glob("notebooks/checks/*.py")}
    assert {"warlab/data/deck.csv", *checks} <= set(packed)
    source = [path.relative_to(PROJECT) for path in PROJECT.glob("warlab/**/*.*")]
    source = [path for path in source if "__pycache__" not in path.parts]
    left_out = [path for path in source if path.as_posix() not in packed]
    assert {path.suffix for path in left_out if "publish" not in path.parts} <= {".typed"}


def test_extensions_are_found_after_pip_install_user(tmp_path, monkeypatch):
    jupyterlite = live_module("jupyterlite")
    installed = jupyterlite.extension_folder(jupyterlite.KERNEL_EXTENSION)
    users = tmp_path / "share/jupyter/labextensions" / jupyterlite.KERNEL_EXTENSION
    shutil.copytree(installed, users)
    monkeypatch.setattr("site.ENABLE_USER_SITE", True)
    monkeypatch.setattr("site.USER_BASE", str(tmp_path))
    monkeypatch.setattr("sys.prefix", str(tmp_path / "system"))
    monkeypatch.setattr("jupyter_core.paths.ENV_JUPYTER_PATH", [])
    assert jupyterlite.extension_folder(jupyterlite.KERNEL_EXTENSION) == users
    assert jupyterlite.kernel_library("pyodide-kernel").name == "pyodide-kernel"
    with pytest.raises(wl.WarlabError, match="no-such isn't installed"):
        jupyterlite.extension_folder("no-such")
