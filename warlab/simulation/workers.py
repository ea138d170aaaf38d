"""Splitting a long run into chunks of games, and playing them on threads or on an executor."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from threading import Thread
from typing import TypeVar

from warlab.errors import WarlabError, quote, whole_number
from warlab.simulation.progress import progress_bar

T = TypeVar("T")

MAX_GAMES = 10**15
MAX_THREADS = 1024
MAX_CHUNK = 50_000  # the most games in a chunk, which limits the memory in use
# How long a chunk should take: short enough for Ctrl-C to act at once, and long enough to outweigh
# the cost of handing it to a worker.
CHUNK_SECONDS = 0.04


def all_cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def has_threads() -> bool:
    """Return whether this Python can start a thread. In a browser it can't."""
    try:
        Thread(target=int).start()  # a thread that does nothing
    except RuntimeError:
        return False
    return True


@dataclass(frozen=True)
class Workers:
    """The `threads`, `executor` and `progress` options of `simulate`."""

    threads: int | None = None
    executor: Executor | None = None
    progress: bool = True

    def run(self, job: Callable[[range], T], games: int) -> Iterator[tuple[range, T]]:
        """Call `job` on each chunk of game numbers, and yield (chunk, answer) pairs in order."""
        threads = all_cores() if self.threads is None else self.threads
        threads = whole_number("threads", threads, 1, MAX_THREADS)
        if self.executor is not None and not isinstance(self.executor, Executor):
            raise WarlabError(
                f"executor must be a concurrent.futures executor, not {quote(self.executor)}."
                " For Dask, pass client.get_executor()."
            )
        yield range(1), job(range(1))  # compile, if need be, before the threads start
        with ExitStack() as stack:
            executor = self.executor
            if executor is None and threads > 1 and has_threads():
                executor = ThreadPoolExecutor(threads, thread_name_prefix="warlab")
                stack.callback(executor.shutdown, wait=False)
            advance = stack.enter_context(progress_bar(games, self.progress))
            advance(1)
            chunks = _in_order(job, range(1, games), executor, in_flight=2 * threads)
            for chunk, answer in stack.enter_context(closing(chunks)):
                yield chunk, answer
                advance(len(chunk))


def _in_order(
    job: Callable[[range], T], games: range, executor: Executor | None, in_flight: int
) -> Generator[tuple[range, T], None, None]:
    """Yield each chunk with its answer, in order. Up to `in_flight` are submitted at once."""
    pending: deque[tuple[range, Future[tuple[T, float]]]] = deque()
    size = 1
    try:
        while games or pending:
            chunk, games = games[:size], games[size:]
            if executor is None:
                answer, seconds = _timed(job, chunk)
            else:
                if chunk:
                    pending.append((chunk, executor.submit(_timed, job, chunk)))
                if games and len(pending) < in_flight:
                    continue
                chunk, future = pending.popleft()
                answer, seconds = future.result()
            # Aim for CHUNK_SECONDS, but grow at most fourfold: later games may be far longer.
            size = max(1, min(int(len(chunk) * CHUNK_SECONDS / seconds), 4 * len(chunk), MAX_CHUNK))
            yield chunk, answer
    finally:
        for _, future in pending:
            future.cancel()


def _timed(job: Callable[[range], T], chunk: range) -> tuple[T, float]:
    began = time.perf_counter()
    return job(chunk), max(time.perf_counter() - began, 1e-6)
