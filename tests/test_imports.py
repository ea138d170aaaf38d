"""The shape of the package: a core that stands alone, and imports that run one way."""

import ast
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

import warlab as wl
from tests.support.needs import python

PACKAGE = Path(wl.__file__).parent
CORE = ["errors", "cards", "randomness", "rule_fields", "rules", "history", "games"]
LIBRARY = ["user_code", "simulation", "players", "exact", "files", "views"]
CLASSROOM_TOOLS = ["teaching", "publish"]
ENTRY_POINTS = ["cli", "ipython_hooks", "__main__"]
LAYERS = CORE + LIBRARY + CLASSROOM_TOOLS + ENTRY_POINTS
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(PACKAGE.rglob("*.py"))
    if path != PACKAGE / "__init__.py"
}


def imports(node, *, inside_functions):
    """The modules of warlab that some source imports, without the prefix "warlab."."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ImportFrom):
            for alias in child.names:
                full_name = f"{child.module}.{alias.name}"
                is_module = full_name.removeprefix("warlab.") in MODULES
                yield from ours([full_name if is_module else child.module])
        elif isinstance(child, ast.Import):
            yield from ours(alias.name for alias in child.names)
        elif inside_functions or not isinstance(child, ast.FunctionDef):
            yield from imports(child, inside_functions=inside_functions)


def ours(names):
    return [name.removeprefix("warlab.") for name in names if name.startswith("warlab.")]


def import_graph(*, inside_functions):
    return {
        name: set(imports(ast.parse(path.read_bytes()), inside_functions=inside_functions))
        for name, path in MODULES.items()
    }


def layer(module):
    return module.partition(".")[0]


def loaded_by(code):
    printed, _ = python(f"import sys, warlab as wl; {code}; print(*sys.modules)")
    return set(printed.split())


def test_every_kind_of_import_is_seen():
    source = ast.parse(
        "import os, warlab.cli\n"
        "from warlab.views import plots\n"
        "from warlab.cards import Card\n"
        "def late():\n"
        "    from warlab import exact"
    )
    assert list(imports(source, inside_functions=False)) == ["cli", "views.plots", "cards"]
    assert list(imports(source, inside_functions=True))[3:] == ["exact"]


def test_imports_run_one_way():
    """Only an import inside a function, as in a `repr` or a `save`, may reach a later layer."""
    for module, imported in import_graph(inside_functions=False).items():
        for other in imported:
            assert LAYERS.index(layer(other)) <= LAYERS.index(layer(module)), (module, other)


def test_the_game_and_the_library_never_import_the_classroom_tools():
    for module, imported in import_graph(inside_functions=True).items():
        if layer(module) in CORE + LIBRARY:
            assert set(map(layer, imported)) <= set(CORE + LIBRARY), module


def test_no_import_circle_is_large_or_includes_the_fast_engine():
    graph = import_graph(inside_functions=True)
    edges = np.array([[other in graph[module] for other in graph] for module in graph])
    _, labels = connected_components(edges, connection="strong")
    groups = defaultdict(list)
    for module, label in zip(graph, labels, strict=True):
        groups[label].append(module)
    for circle in (group for group in groups.values() if len(group) > 1):
        assert len(circle) <= 20, circle
        assert not any(module.startswith("simulation.fast") for module in circle), circle


def test_a_file_name_is_shared_only_by_a_game_and_its_compiled_copy():
    folders = defaultdict(set)
    for path in MODULES.values():
        folders[path.name].add(path.parent.name)
    del folders["__init__.py"]
    shared = {name: found for name, found in folders.items() if len(found) > 1}
    assert all(found == {"games", "fast"} for found in shared.values()), shared


def test_one_game_loads_only_the_core_which_is_small():
    loaded = loaded_by("wl.play(); wl.play('standard')")
    assert not {"IPython", "matplotlib", "ipywidgets", "scipy", "numba"} & loaded
    assert set(map(layer, ours(loaded))) == set(CORE)
    files = [PACKAGE / "__init__.py", *(MODULES[module] for module in ours(loaded))]
    assert sum(len(path.read_bytes().splitlines()) for path in files) <= 2_000


def test_printing_a_game_loads_nothing_heavy():
    loaded = loaded_by("print(wl.play())")
    assert not {"matplotlib", "ipywidgets", "scipy", "numba"} & loaded


@pytest.mark.slow
def test_printing_a_result_loads_only_what_it_shows():
    unwanted = {"psutil", "warlab.user_code.guard", "warlab.players.tournament", "matplotlib"}
    assert not unwanted & loaded_by("print(wl.tally(games=9))")
