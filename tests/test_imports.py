import ast
from pathlib import Path

import warlab as wl
from tests.support.needs import python

PACKAGE = Path(wl.__file__).parent
# A module may import from its own layer, and from those before it.
LAYERS = ["errors", "cards", "chance", "user_code", "rules", "history", "games", "simulation"]
LAYERS += ["players", "exact", "files", "views", "teaching", "publish", "cli", "__main__"]
# These may load their view or their format when they are called.
LAZY = ("__repr__", "__str__", "_repr_html_", "_repr_mimebundle_", "save")
LAZY += ("_repr_pretty_", "to_csv", "to_pandas")


def imported_layers(node):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ImportFrom) and child.module.startswith("warlab"):
            names = [f"{child.module}.{alias.name}".split(".")[1] for alias in child.names]
            yield from (name for name in names if name != "__version__")
        elif isinstance(child, ast.Import):
            names = [alias.name.split(".") for alias in child.names]
            yield from (name[1] for name in names if name[0] == "warlab" and name[1:])
        elif not (isinstance(child, ast.FunctionDef) and child.name in LAZY):
            yield from imported_layers(child)


def test_both_kinds_of_import_are_seen():
    source = "import os, warlab.cli\nfrom warlab.views import plots\nfrom warlab import exact"
    assert list(imported_layers(ast.parse(source))) == ["cli", "views", "exact"]


def test_imports_run_one_way():
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for layer in imported_layers(ast.parse(path.read_bytes())):
            assert LAYERS.index(layer) <= LAYERS.index(own), f"{path} imports {layer}"


def test_import_and_one_game_load_nothing_heavy():
    loaded, _ = python("import sys, warlab; print(warlab.play(), *sys.modules)")
    assert not {"matplotlib", "ipywidgets", "scipy", "numba"} & set(loaded.split())


def test_printing_a_result_loads_only_what_it_shows():
    loaded, _ = python("import sys, warlab; print(warlab.tally(games=9), *sys.modules)")
    unwanted = {"psutil", "warlab.user_code.guard", "warlab.players.tournament", "matplotlib"}
    assert not unwanted & set(loaded.split())
