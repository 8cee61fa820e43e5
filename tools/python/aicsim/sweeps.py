"""`aicsim sweep` and `aicsim tune`, with their points on a Dask cluster or any other executor."""

import csv
import json
import os
import subprocess
import tempfile
from concurrent.futures import Executor, Future, as_completed
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from aicsim import command
from aicsim.errors import InputError
from aicsim.session import Place

Row = dict[str, int | float | str | None]


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    """One for each point, with the columns of results.csv. An empty cell is None."""
    folder: Path
    """Holds results.csv and plot.svg."""

    @property
    def best(self) -> list[Row]:
        """The fastest right point of each problem, where axes compete."""
        return [row for row in self.rows if row.get("rank") == 1]

    def _repr_svg_(self) -> str:
        return (self.folder / "plot.svg").read_text("utf-8")


def sweep(file: Place, *, out: Place | None = None, client: Any = None, jobs: int = 0) -> Table:
    """Runs the points of a sweep file that have no result yet.

    `client` is a `dask.distributed.Client` or a `concurrent.futures.Executor`. Without one, `jobs`
    points run at once on this machine, or as many as it has cores.
    """
    return _run_grid("sweep", file, out, client, jobs)


def tune(file: Place, *, out: Place | None = None, client: Any = None, jobs: int = 0) -> Table:
    """As `sweep`, for a file in which axes compete. The winners are `Table.best`."""
    return _run_grid("tune", file, out, client, jobs)


def _run_grid(name: str, file: Place, out: Place | None, client: Any, jobs: int) -> Table:
    folder = Path(out or f"{Path(file).stem}-results").absolute()
    common = [name, os.path.abspath(file), "--out", str(folder)]
    if client is None:
        _finish([*common, "--jobs", str(jobs)], [], None)
    else:
        # Equal points are still separate tasks, so that a lost one is not served from a cache.
        executor = client if isinstance(client, Executor) else client.get_executor(pure=False)
        # Not splitlines, which also breaks at characters that JSON leaves in a text.
        points = command.call(*common, "--plan").split("\n")[:-1]
        _finish([*common, "--record"], points, executor)
    with open(folder / "results.csv", newline="", encoding="utf-8") as table:
        rows = [{key: _value(text) for key, text in row.items()} for row in csv.DictReader(table)]
    return Table(rows, folder)


def run_point(point: str) -> str:
    """What a worker does. A process of its own keeps a crash from the worker."""
    return command.call("sweep", "--point", point)


def _finish(arguments: list[str], points: list[str], executor: Executor | None) -> None:
    """Runs the command that writes the table, and feeds it the results of `points`."""
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen(
            [command.PROGRAM, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=log,
            bufsize=0,
        ) as process:
            if executor is not None and process.stdin is not None:
                _record(points, executor, process.stdin)
        # 1 says that there is no winner, which the table shows.
        if process.returncode not in (0, 1):
            log.seek(0)
            message = log.read().decode(errors="replace").strip()
            raise InputError(message or f"aicsim sweep ended with status {process.returncode}")


def _record(points: list[str], executor: Executor, results: IO[bytes]) -> None:
    futures: dict[Future[str], str] = {}
    try:
        for point in points:
            futures[executor.submit(run_point, point)] = point
        for future in as_completed(futures):
            try:
                line = future.result()
            except Exception as error:
                lost = {"id": json.loads(futures[future])["id"], "status": "lost"}
                line = json.dumps(lost | {"message": f"{type(error).__name__}: {error}"}) + "\n"
            results.write(line.encode())
    except BrokenPipeError:
        pass  # The recorder has stopped, and says why.
    finally:
        for future in futures:
            future.cancel()


def _value(text: str) -> int | float | str | None:
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        return float(text)
    return text or None
