"""The runner that every workflow hands its experiments to."""

import contextlib
import os
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...capture.subjects.variant import building_once
from ...view.progress import progress_bar
from ..cluster import Cluster
from ..experiments.experiment import Experiment
from . import parts
from .processes import results_of
from .store import Store, firmware_of, is_simulated

Experiments = Sequence[Experiment[Any]]


@dataclass(kw_only=True)
class Runner:
    """Where and how a workflow runs. It changes no result. Give it to any workflow as `runner`.

    Attributes:
        cache: Whether to read and keep finished results. Those of the simulated board are used
            again for as long as the code and the settings are the same.
        resume: On any other board, go on from the experiments that an interrupted run finished.
        cluster: Its workers take an experiment each.
        part: `(number, count)`, from 1: run that share, write it to `folder`, and raise
            `PartWritten`.
        folder: Of the parts. Without `part`, the results are merged from those in or below it.
        progress: Whether to show a bar; by default, on terminals and in notebooks.
        cached: How many results of the last run were not computed again.

    Example:
        >>> from rijnlab import lab
        >>> lab.run_bench("ttable-1t", calls=3, runner=Runner(cache=False))[0].calls
        3
    """

    cache: bool = True
    resume: bool = False
    cluster: Cluster | None = None
    part: tuple[int, int] | None = None
    folder: str | os.PathLike[str] | None = None
    progress: bool | None = None
    cached: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        if self.resume and not self.cache:
            raise ValueError("--resume goes on from kept results; leave out --no-cache")
        if self.part and self.folder is None:
            raise ValueError("a part is written to a folder; name one")

    def run(self, name: str, tree: Any, settings: Mapping[str, Any] | None = None) -> Any:
        """Nested dicts and lists of experiments, with each one replaced by its result.

        `settings` are the workflow's own, to say how a part differs from it.
        """
        return _filled(tree, iter([*self.each(name, [*_leaves(tree)], settings=settings)]))

    def each(
        self,
        name: str,
        experiments: Experiments,
        before: Callable[[Any], object] | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> Iterator[Any]:
        """The results in order. `before` gets each experiment that is about to run, here."""
        if self.folder is None:
            return self._whole(name, experiments, before)
        split = parts.Split(Path(self.folder), experiments, settings or {})
        if self.part:
            with building_once():
                split.write(*self.part, lambda share: [*self._whole(name, share, before)])
        return iter(split.merged())

    def _whole(
        self, name: str, experiments: Experiments, before: Callable[[Any], object] | None
    ) -> Iterator[Any]:
        if self.cluster and (before or not all(map(is_simulated, experiments))):
            raise ValueError("only the simulated board runs on a cluster; leave out --cluster")
        bar = progress_bar(name, "experiments", range(len(experiments)), self.progress)
        with bar, building_once():
            bar.set_postfix_str("building the firmware")
            # This builds every image, so a compiler's error comes before the hours of capture.
            store = Store(experiments, enabled=self.cache, resume=self.resume)
            found = [store.get(row) for row in range(len(experiments))]
            self.cached = sum(result is not None for result in found)
            left = [each for each, known in zip(experiments, found, strict=True) if known is None]
            with contextlib.closing(self._computed(left, before)) as fresh:
                for row, (experiment, result) in enumerate(zip(experiments, found, strict=True)):
                    bar.set_postfix_str(_label(experiment))
                    if result is None:
                        store.put(row, result := next(fresh))
                    bar.update()
                    yield result
            store.finish()

    def _computed(
        self, left: Experiments, before: Callable[[Any], object] | None
    ) -> Generator[Any, None, None]:
        if self.cluster:
            yield from self.cluster.each(_run_as_built, ((e, firmware_of(e)) for e in left))
        elif not before and all(map(is_simulated, left)):
            apart = [row for row, experiment in enumerate(left) if experiment.loads_libraries]
            yield from results_of([experiment.run for experiment in left], apart)
        else:
            for experiment in left:
                if before:
                    before(experiment)
                yield experiment.run()


def runner_or_default(runner: Runner | None, progress: bool | None, cache: bool = True) -> Runner:
    return runner or Runner(cache=cache, progress=progress)


def _run_as_built(experiment: Experiment[Any], firmware: str | None) -> Any:
    with building_once():
        if firmware_of(experiment) != firmware:
            raise ValueError(
                "a worker built other firmware; give all the same sources and compiler"
            )
        return experiment.run()


def _label(experiment: Experiment[Any]) -> str:
    setup = experiment.setup
    return ", ".join(filter(None, [getattr(setup.variant, "name", None), setup.channel]))


def _leaves(tree: Any) -> Iterator[Experiment[Any]]:
    if isinstance(tree, Experiment):
        yield tree
    elif tree is not None:
        for branch in tree.values() if isinstance(tree, Mapping) else tree:
            yield from _leaves(branch)


def _filled(tree: Any, results: Iterator[Any]) -> Any:
    if isinstance(tree, Mapping):
        return {name: _filled(branch, results) for name, branch in tree.items()}
    if isinstance(tree, Experiment) or tree is None:
        return tree and next(results)
    return tuple(_filled(branch, results) for branch in tree)
