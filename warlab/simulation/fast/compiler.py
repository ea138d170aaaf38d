"""How the fast engine is compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cpu
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile a function that Python calls. It lets other threads run, and is kept on disk."""
    dispatcher = _jit(function, nogil=True)
    with suppress(ImportError, AttributeError):  # a Numba that has changed compiles each time
        from warlab.simulation.fast.cache import Cache

        dispatcher._cache = Cache(function.__name__)
    return cast(F, dispatcher)


def helper(function: F) -> F:
    """Compile a function into each compiled function that calls it."""
    return cast(F, _jit(function, no_cpython_wrapper=True, forceinline=True))


def subroutine(function: F) -> F:
    """As `helper`, for a function that is too big, or too seldom used, to be worth copying."""
    return cast(F, _jit(function, no_cpython_wrapper=True))


def pasted(function: F) -> F:
    """As `helper`, for one that calls big functions: Numba would compile those again for it."""
    return cast(F, _jit(function, inline="always"))


def _jit(function: Callable[..., Any], **options: Any) -> Any:
    # Leaving out the wrappers that aren't needed shortens the first compile.
    options |= {"no_cfunc_wrapper": True, "error_model": "numpy"}
    # Without this private option, each call counts references to its arrays, which costs more
    # than the work itself.
    if hasattr(getattr(cpu, "CPUTargetOptions", None), "_nrt"):
        options["_nrt"] = False
    return numba.njit(**options)(function)


def _high_word(_typing: Any, a: Any, b: Any) -> Any:
    """The top 64 bits of a 64-bit by 64-bit product."""

    def generate(_context: Any, builder: Any, _signature: Any, words: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(builder.zext(words[0], wide), builder.zext(words[1], wide))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return types.uint64(types.uint64, types.uint64), generate


high_word = cast(Callable[[Any, Any], int], intrinsic(_high_word))
# Widens a byte, or keeps Numba from compiling a function anew for each constant passed to it.
int64 = cast(Callable[[Any], int], np.int64)
