"""The libraries of the optional extra "web", with a helpful error if they aren't installed."""

from warlab.errors import WarlabError

try:
    import certifi
    import pooch
    from jupyterlite_pyodide_kernel import constants as kernel_constants
except ImportError:
    raise WarlabError(
        "The live lessons need warlab's extra \"web\". In warlab's own folder, run:"
        " python start.py export DIR --live"
    ) from None

__all__ = ["certifi", "kernel_constants", "pooch"]
