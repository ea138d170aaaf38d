"""Let matplotlib start in WebKit, which is Safari and every browser on an iPad.

Some versions of WebKit crash Python when compiled C++ raises an error. matplotlib's font module
raises one as it loads, because `import` asks it for a `__path__`, which it doesn't have.
"""

from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import ModuleType
from unittest.mock import patch


def import_matplotlib() -> None:
    plain_create = ExtensionFileLoader.create_module

    def create(loader: ExtensionFileLoader, spec: ModuleSpec) -> ModuleType:
        module = plain_create(loader, spec)
        if spec.name == "matplotlib.ft2font":
            vars(module).pop("__getattr__", None)  # it serves only names that are on their way out
        return module

    with patch.object(ExtensionFileLoader, "create_module", create):
        import matplotlib.pyplot  # noqa: F401
