"""A long list of tasks on all cores, in processes, since much of each is Python."""

import contextlib
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextvars import ContextVar
from typing import Any, TypeVar

from ...analysis.sums.kernels import most_threads

_Result = TypeVar("_Result")

_FEWEST_TASKS = 40
_MOST_PROCESSES = 8  # each holds an experiment's memory
_may_fork = ContextVar("may_fork", default=False)
_tasks: Sequence[Callable[[], Any]] = ()  # of a worker


@contextlib.contextmanager
def forking() -> Iterator[None]:
    """For a program that owns its process. A notebook's kernel has threads that a fork breaks."""
    token = _may_fork.set(sys.platform == "linux")
    try:
        yield
    finally:
        _may_fork.reset(token)


def results_of(
    tasks: Sequence[Callable[[], _Result]], apart: Sequence[int] = ()
) -> Iterator[_Result]:
    """In order. Workers inherit the tasks and all that was built for them.

    The tasks numbered in `apart` run first, in a process that then ends and so frees its libraries.
    """
    count = min(most_threads(), _MOST_PROCESSES)
    if not _may_fork.get() or count == 1 or len(tasks) < _FEWEST_TASKS:
        yield from (task() for task in tasks)
        return
    others = {*multiprocessing.active_children()}
    with _pool(count, tasks, most_threads() // count) as pool:
        try:
            together = pool.submit(_run_apart, apart)
            futures = {n: pool.submit(_run, n) for n in range(len(tasks)) if n not in apart}
            for number in range(len(tasks)):
                yield (together.result()[number] if number in apart else futures[number].result())
        except BrokenProcessPool:
            raise OSError(
                "a worker process was killed, perhaps for want of memory; "
                "RIJNLAB_THREADS=1 runs one task at a time"
            ) from None
        finally:
            for worker in {*multiprocessing.active_children()} - others:
                worker.kill()


def _pool(count: int, tasks: Sequence[Callable[[], Any]], threads: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start, (tasks, threads))


def _start(tasks: Sequence[Callable[[], Any]], threads: int) -> None:
    from threadpoolctl import threadpool_limits

    global _tasks
    _tasks = tasks
    # Or the threads of BLAS, loaded now or later, would spin on the other workers' cores.
    os.environ["RIJNLAB_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = str(threads)
    threadpool_limits(threads)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers it
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(number: int) -> Any:
    result = _tasks[number]()
    # glibc would keep the memory of this task's batches beside the next one's sums.
    getattr(ctypes.CDLL(None), "malloc_trim", int)(0)
    return result


def _run_apart(numbers: Sequence[int]) -> dict[int, Any]:
    with _pool(1, _tasks, most_threads()) as pool:
        return dict(zip(numbers, pool.map(_run, numbers), strict=True))
