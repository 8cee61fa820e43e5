"""How many operations of each class the driver counts in a kernel's own code."""

import pytest

STEPS = 1024
LINES = 64  # Of each array in the program.
LOOPS = ["Multiply", "Divide", "Float", "Half", "Chase", "Pair", "Stack", "Assign", "Bytes"]


def counts(cc, key, steps=STEPS):
    """By kernel, the scalar cycles that one more cycle of this key adds."""
    program = cc.build(cc.programs / "scalar_costs.asc")

    def cycles(value):
        summary = cc.summary(program, steps, AICSIM_SET=f"clock_mhz=1000;{key}={value}")
        launches = summary["launches"]
        return {run["kernel"]: 1000 * run["pipes"]["scalar"]["busy_us"] for run in launches}

    before, after = cycles(200), cycles(201)
    return {kernel: round(after[kernel] - before[kernel]) for kernel in before}


def per_step(cc, key):
    once, twice = counts(cc, key), counts(cc, key, 2 * STEPS)
    more = {kernel: (twice[kernel] - once[kernel]) / STEPS for kernel in once}
    return {kernel: count for kernel, count in more.items() if count != 0}


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("multiply_cycles", {"Multiply": 1}),
        ("divide_cycles", {"Divide": 1}),
        ("float_cycles", {"Float": 3, "Half": 4}),
        ("branch_cycles", dict.fromkeys(LOOPS, 1) | {"Text": 17}),
        # A load that needs another waits again; one that does not travels with it.
        ("cache_hit_cycles", {"Chase": 2, "Pair": 1, "Assign": 1, "Bytes": 1, "Text": 16}),
        ("cache_access_cycles", {"Pair": 1, "Stack": 1, "Assign": 13, "Bytes": 1, "Text": 16}),
    ],
)
def test_each_class_has_its_price(cc, key, expected):
    assert per_step(cc, f"scalar.{key}") == expected


def test_each_launch_misses_once_on_each_line_of_stack_and_statics(cc):
    misses = counts(cc, "l2.latency_cycles")
    own = {kernel: misses[kernel] - misses["Multiply"] for kernel in ("Chase", "Pair", "Stack")}
    assert own == {"Chase": 1, "Pair": LINES, "Stack": LINES}


def test_only_a_kernel_that_uses_its_arguments_fetches_them(cc):
    fetches = counts(cc, "scalar.argument_cycles")
    assert fetches.pop("Idle") == 0
    assert set(fetches.values()) == {1}
