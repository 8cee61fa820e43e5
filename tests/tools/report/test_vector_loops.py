"""What the explanation and the vendor profiler's files say of vector functions."""

import csv
from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "kernels/loops.asc").read_text().splitlines()
TURNS = 3 * 200


def marked(name):
    return next(i + 1 for i, text in enumerate(LINES) if f"// <{name}>" in text)


def test_each_loop_is_given_its_bound_at_its_line(aicsim, loops, read_json):
    text = aicsim("run", loops, "--platform", "Ascend950PR_9589", "--out", "out")
    (launch,) = read_json("out/summary.json")["launches"]
    found = {loop["bound"]: loop for loop in launch["explanation"]["vector_loops"] if loop["turns"]}
    # A product forwards after 4 cycles; two ports share four instructions, or an Exp of 8 cycles.
    paces = {"carried_chain": 4, "issue_width": 2, "special_port": 4}
    assert found.keys() == paces.keys()
    for bound, pace in paces.items():
        assert (found[bound]["line"], found[bound]["turns"]) == (marked(bound), TURNS)
        assert found[bound]["cycles"] / TURNS == pytest.approx(pace, rel=0.2)
        assert f"{bound} at loops.asc:{marked(bound)}" in text.stdout + text.stderr
    chain = found["carried_chain"]
    assert chain["culprit"]["line"] == marked("accumulation")
    assert f"Mul (loops.asc:{marked('accumulation')})" in chain["advice"]
    assert chain["function"]["line"] == marked("call")


def test_the_profiler_counts_their_arithmetic(aicsim, loops):
    aicsim("run", loops, "--platform", "Ascend950PR_9589", "--out", "out", "--msprof")
    (table,) = Path("out").glob("OPPROF_*/ArithmeticUtilization.csv")
    row = next(csv.DictReader(table.read_text().splitlines()))
    fills = 200 * 64 + 3 * 64
    assert int(row["aiv_vec_fops"]) == fills + TURNS * (64 + 4 * 64 + 128)
    assert float(row["aiv_vec_fp32_ratio"]) > float(row["aiv_vec_fp16_ratio"]) > 0.2
    table = next(Path("out").glob("OPPROF_*/simulator/*/*_instr_exe.csv"))
    assert "\nVF," in table.read_text()
