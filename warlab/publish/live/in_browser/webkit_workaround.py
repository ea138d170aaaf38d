"""Importing matplotlib without crashing WebKit, the engine of Safari and of all iPad browsers.

Some versions of WebKit crash Python when compiled C++ code raises an exception. matplotlib's font
module raises one while it loads: `import` looks for its `__path__`, and the module's `__getattr__`
reports that there is none.
"""

from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import ModuleType
from unittest.mock import patch


def import_matplotlib() -> None:
    """Import pyplot, with the font module's `__getattr__` removed."""
    original_create = ExtensionFileLoader.create_module

    def create(loader: ExtensionFileLoader, spec: ModuleSpec) -> ModuleType:
        module = original_create(loader, spec)
        if spec.name == "matplotlib.ft2font":
            vars(module).pop("__getattr__", None)  # it provides only deprecated names
        return module

    with patch.object(ExtensionFileLoader, "create_module", create):
        import matplotlib.pyplot  # noqa: F401
