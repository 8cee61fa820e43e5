"""Picks the configuration of a kernel that takes the least simulated time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aicsim.arrays import is_array, type_name
from aicsim.asctile.kernel import JITFunction
from aicsim.errors import InputError, MemoryOverflowError
from aicsim.session import block_count, next_platform

Config = dict[str, Any]


@dataclass(frozen=True)
class Trial:
    config: Config
    task_time: float  # Microseconds; infinite where the tiles do not fit.
    error: str = ""


class Autotuner:
    def __init__(self, fn: JITFunction, *configs: Config) -> None:
        if not isinstance(fn, JITFunction) or not configs:
            raise InputError("autotune takes at least one configuration, and goes above @jit")
        for config in configs:
            if varying := config.keys() & (fn.signature.parameters.keys() - fn.constants):
                raise InputError(f"autotune cannot set {min(varying)}, which is not a ConstExpr")
        self.fn = fn
        self.configs = configs
        self.results: list[Trial] = []  # Those that decided the latest launch, fastest first.
        self._tuned: dict[str, list[Trial]] = {}

    @property
    def best_result(self) -> Trial:
        if not self.results:
            raise InputError("the kernel has not been launched yet")
        return self.results[0]

    def __getitem__(self, launch: Any) -> Callable[..., None]:
        """`launch` may also be a function from a configuration to the number of blocks."""

        def blocks(config: Config) -> int | None:
            return block_count(launch(config) if callable(launch) else launch)

        def trial(config: Config, arguments: tuple[Any, ...], keywords: Config) -> Trial:
            try:
                time = self.fn.launch(blocks(config), arguments, keywords | config, keep=False)
            except MemoryOverflowError as error:
                return Trial(config, math.inf, str(error))
            return Trial(config, time)

        def run(*arguments: Any, **keywords: Any) -> None:
            values = [_describe(value) for value in (*arguments, *keywords.values())]
            counts = [blocks(config) for config in self.configs]
            key = repr((next_platform(), counts, list(keywords), values))
            if key not in self._tuned:
                trials = [trial(config, arguments, keywords) for config in self.configs]
                self._tuned[key] = sorted(trials, key=lambda trial: trial.task_time)
            self.results = self._tuned[key]
            if self.best_result.error:
                errors = "\n".join(f"{trial.config}: {trial.error}" for trial in self.results)
                raise MemoryOverflowError(f"no configuration fits:\n{errors}")
            best = self.best_result.config
            self.fn.launch(blocks(best), arguments, keywords | best)

        return run


def _describe(value: Any) -> Any:
    return (type_name(value), tuple(value.shape)) if is_array(value) and value.ndim else value


def autotune(*configs: Config, runs: int = 4, warmups: int = 1) -> Callable[[Any], Autotuner]:
    """Each configuration sets ConstExpr parameters and options. A simulation always takes the same
    time, so one run of each is enough, whatever `runs` and `warmups` say."""
    return lambda fn: Autotuner(fn, *configs)
