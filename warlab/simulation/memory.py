"""Refusing a simulation that would not fit in memory, before it starts."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from warlab.errors import WarlabError

CONTAINER_LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def check_memory(needed: int, advice: str) -> None:
    """Raise WarlabError if `needed` is over half of the free bytes: that would stall a laptop."""
    if needed > 10_000_000 and needed > (free := _free_memory()) / 2:
        raise WarlabError(
            f"That needs {needed / 1e9:,.2f} GB, over half of the {free / 1e9:,.2f} GB of"
            f" memory that is free. {advice}"
        )


def _free_memory() -> int:
    """Return how many more bytes this process may use, within any limit that a server sets."""
    try:
        import psutil
    except ImportError:  # as in a browser: assume 8 GB, or 2 GB if Python is 32-bit
        return min(sys.maxsize, 2**33)
    process = psutil.Process()
    used = process.memory_info()
    free = [psutil.virtual_memory().available]
    with suppress(KeyError, ValueError):  # JupyterHub's limit
        free.append(int(os.environ["MEM_LIMIT"]) - used.rss)
    for file in CONTAINER_LIMIT_FILES:
        with suppress(OSError, ValueError):  # with no limit, the file is missing or says "max"
            free.append(int(Path(file).read_bytes()) - used.rss)
    if sys.platform == "linux":  # limits set with `ulimit`
        for kind, taken in [(psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data)]:
            limit, _ = process.rlimit(kind)
            if limit != psutil.RLIM_INFINITY:
                free.append(limit - taken)
    return max(0, min(free))
