"""Sweeps from Python: on this machine, on an executor, and on a Dask cluster."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import aicsim
import pytest

SMALL = "kernel: add\nkeys:\n  n: 65536\n  tile: [256, 4096, 65536]\n"
LARGE = f"""\
kernel: add
keys:
  n: 65536
  blocks: [1, 2, 4, 8]
  tile: [128, 256, 512, 1024, 65536]
set:
  clock_mhz: {list(range(1000, 2000, 100))}
"""


@pytest.fixture
def grid(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "grid.yaml").write_text(SMALL)
    return tmp_path / "grid.yaml"


def test_a_local_sweep_gives_rows(grid):
    table = aicsim.sweep(grid)
    assert [(row["tile"], row["status"]) for row in table.rows] == [
        (256, "ok"),
        (4096, "ok"),
        (65536, "invalid"),
    ]
    assert table.rows[1]["cycles"] == aicsim.run("add", n=65536, tile=4096).cycles
    assert table.rows[2]["cycles"] is None
    assert table._repr_svg_() == (grid.parent / "grid-results" / "plot.svg").read_text()


def test_a_bad_file_is_refused(grid):
    grid.write_text(SMALL + "  tiles: 3\n")
    with ThreadPoolExecutor(1) as pool:
        for client in (None, pool):
            with pytest.raises(aicsim.InputError, match="grid.yaml:5.*tiles"):
                aicsim.sweep(grid, client=client)


def test_a_lost_point_is_recorded_and_runs_again(grid):
    class Failing(ThreadPoolExecutor):
        def submit(self, function, point):
            return super().submit(function, "" if "tile=4096" in point else point)

    with Failing(2) as pool:
        assert [row["status"] for row in aicsim.sweep(grid, client=pool).rows] == [
            "ok",
            "lost",
            "invalid",
        ]
    with ThreadPoolExecutor(2) as pool:
        assert aicsim.sweep(grid, client=pool).rows == aicsim.sweep(grid, out="local").rows
    assert len((grid.parent / "grid-results" / "points.jsonl").read_text().splitlines()) == 4


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_table(grid):
    distributed = pytest.importorskip("distributed")
    grid.write_text(LARGE)
    journal = grid.parent / "cluster" / "points.jsonl"
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
        ThreadPoolExecutor(1) as background,
    ):
        victim = min(client.run(os.getpid).values())
        sweep = background.submit(aicsim.sweep, grid, out="cluster", client=client)
        while not sweep.done() and not (journal.exists() and journal.read_text().count("\n") >= 60):
            time.sleep(0.05)
        os.kill(victim, signal.SIGKILL)
        assert journal.read_text().count("\n") < 200
        table = sweep.result()
    local = aicsim.sweep(grid, out="local")
    assert len(table.rows) == 200
    assert (table.folder / "results.csv").read_bytes() == (
        local.folder / "results.csv"
    ).read_bytes()


def test_a_source_is_tuned_on_dask_as_on_this_machine(grid):
    distributed = pytest.importorskip("distributed")
    source = Path(__file__).parents[3] / "docs/examples/scale.asc"
    grid.write_text(f"source: {source}\ndefine.TILE: [256, 4096]\nargs.n: [1024, 65536]")
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        table = aicsim.tune(grid, out="cluster", client=client)
    assert [row["status"] for row in table.rows] == ["ok", "ok", "fault", "ok"]
    assert [(row["n"], row["TILE"]) for row in table.best] == [(1024, 256), (65536, 4096)]
    assert table.rows == aicsim.tune(grid, out="local").rows
