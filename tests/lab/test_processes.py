import functools
import multiprocessing
import os
import signal
import time

import pytest

from rijnlab import lab
from rijnlab.lab.running import processes

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork")


@pytest.fixture(autouse=True)
def two_workers(monkeypatch):
    monkeypatch.setenv("RIJNLAB_THREADS", "2")
    monkeypatch.setattr(processes, "_FEWEST_TASKS", 2)


def test_only_a_program_that_allows_it_is_forked():
    assert {*processes.results_of([os.getpid] * 4)} == {os.getpid()}
    with processes.forking():
        assert os.getpid() not in {*processes.results_of([os.getpid] * 4)}


def test_a_workflow_gives_the_results_of_one_process():
    def compared():
        counts = {"timing_traces": 50, "power_traces": 20, "runner": lab.Runner(cache=False)}
        return lab.compare("ttable-1t", "bitsliced-c", **counts).to_json()

    with processes.forking():
        forked = compared()
    assert forked == compared()


@pytest.mark.parametrize(
    ("task", "error", "words"),
    [
        (lambda: int("x"), ValueError, "invalid literal"),
        (lambda: os.kill(os.getpid(), signal.SIGKILL), OSError, "was killed"),
    ],
)
@pytest.mark.parametrize("apart", [[], [0]])
def test_a_failure_ends_all_workers_at_once(task, error, words, apart):
    others = {*multiprocessing.active_children()}
    with processes.forking(), pytest.raises(error, match=words):
        list(processes.results_of([task, *[functools.partial(time.sleep, 3600)] * 3], apart))
    assert {*multiprocessing.active_children()} <= others


def test_tasks_that_run_apart_share_a_process_of_their_own_and_keep_their_places():
    tasks = [lambda number=number: (number, os.getpid()) for number in range(6)]
    with processes.forking():
        numbers, pids = zip(*processes.results_of(tasks, apart=[1, 4]), strict=True)
    assert numbers == tuple(range(6))
    assert [number for number in numbers if pids[number] == pids[1]] == [1, 4]
