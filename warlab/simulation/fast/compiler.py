"""The decorators that compile the fast engine with Numba, and two low-level operations."""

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
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    dispatcher = _jit(function, nogil=True)
    with suppress(ImportError, AttributeError):  # if Numba's API changes, go without a cache
        from warlab.simulation.fast.cache import Cache

        dispatcher._cache = Cache(function.__name__)
    return cast(F, dispatcher)


def inlined(function: F) -> F:
    """Compile a function that compiled code calls, and have LLVM inline it into each caller."""
    return cast(F, _jit(function, no_cpython_wrapper=True, forceinline=True))


def subroutine(function: F) -> F:
    """Compile a function that compiled code calls, but that is too big or too rare to inline."""
    return cast(F, _jit(function, no_cpython_wrapper=True))


def inlined_early(function: F) -> F:
    """Have Numba inline a function before compiling, so that it is never compiled by itself.

    Use it for one that calls big functions, which Numba would otherwise compile a second time.
    """
    return cast(F, _jit(function, inline="always"))


def _jit(function: Callable[..., Any], **options: Any) -> Any:
    # Leaving out the wrappers that aren't needed shortens the first compile.
    options |= {"no_cfunc_wrapper": True, "error_model": "numpy"}
    # This private option turns off Numba's reference counting. Otherwise every call would update
    # the counts of its arrays, which takes longer than the work itself.
    if hasattr(getattr(cpu, "CPUTargetOptions", None), "_nrt"):
        options["_nrt"] = False
    return numba.njit(**options)(function)


def _high_word(_typing: Any, a: Any, b: Any) -> Any:
    """Generate LLVM code for the top 64 bits of the 128-bit product of two uint64 values."""

    def generate(_context: Any, builder: Any, _signature: Any, words: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(builder.zext(words[0], wide), builder.zext(words[1], wide))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return types.uint64(types.uint64, types.uint64), generate


high_word = cast(Callable[[Any, Any], int], intrinsic(_high_word))
# Converts a byte, or any other integer, to 64 bits. It has a second use: for a call such as `f(0)`,
# Numba compiles an extra version of `f` just for that constant, and `f(int64(0))` prevents this.
int64 = cast(Callable[[Any], int], np.int64)
