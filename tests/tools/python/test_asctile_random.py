"""Random kernels, whose tiles cross loops, branches and cores, against the same text on NumPy."""

import os
from random import Random

import aicsim
import numpy as np
import pytest
from aicsim import asctile as at

ROWS = 16
KERNELS = int(os.environ.get("AICSIM_RANDOM_KERNELS", "25"))


def statements(random, cube, depth=0, counters=("n",)):
    for _ in range(random.randint(2, 4)):
        a, b, c = random.choices("abc", k=3)
        counter, kind = random.choice(counters), random.randrange(10)
        if kind < 2 and depth < 2:
            head = f"for i{depth} in loop({random.choice(['3', '4', f'{counter} % 4'])}, "
            yield f"{head}unroll_factor={random.randint(1, 2)}):"
            yield from indented(statements(random, cube, depth + 1, (*counters, f"i{depth}")))
        elif kind < 3 and depth < 2:
            yield f"if {counter} % 2 == 0:"
            yield from indented(statements(random, cube, depth + 1, counters))
            yield "else:"
            yield from indented(statements(random, cube, 2, counters))
        elif kind < 5:
            yield from (f"store({a}, y, n)", "n += 1")
        else:
            yield random.choice(
                [
                    f"{a} = load(x, {counter} % 5)",
                    f"{a} = ({b} - {c}) * 0.5",
                    f"a, b = {b}, {c}",
                    f"{a} = {b} * 0.5 + load(x, 1).T",
                    f"{a} = product({b}, unit) * 1" if cube == "split" else f"{a} = -{b}",
                    f"{a} = product({b}, unit)" if cube else f"{a} = {b}.T",
                ]
            )


def indented(lines):
    return ["    " + line for line in lines]


def source(random, cube):
    body = ["a, b, c, n = load(x, 0), load(x, 1), load(x, 2), 0", *statements(random, cube)]
    body += [f"store({name}, y, n + {i})" for i, name in enumerate("abc")]
    if cube == "split":
        body = ["with strategy('SplitByM'):", *indented(line.replace(".T", "") for line in body)]
    return "\n".join(["def kernel(x, y, unit):", *indented(body), ""])


def view(address):
    return at.global_tensor(address, [1000 * ROWS, ROWS])


ON_THE_CHIP = {
    "loop": at.range,
    "strategy": at.cv_strategy,
    "load": lambda x, i: at.copy_in(view(x), [i * ROWS, 0], [ROWS, ROWS]),
    "store": lambda tile, y, i: at.copy_out(tile, view(y), [i * ROWS, 0]),
    "product": lambda tile, unit: tile @ at.copy_in(view(unit), [0, 0], [ROWS, ROWS]),
}
ON_NUMPY = {
    "loop": lambda count, unroll_factor: range(count),
    "strategy": lambda mode: np.errstate(),
    "load": lambda x, i: x[i],
    "store": lambda tile, y, i: y.__setitem__(i, tile),
    "product": np.matmul,
}


@pytest.mark.parametrize(
    "platform, cube",
    [("Ascend910B1", None), *(("Ascend950PR_9599", cube) for cube in (None, "whole", "split"))],
)
def test_random_kernels(random, tmp_path, platform, cube):
    x, unit = random(5, ROWS, ROWS), np.eye(ROWS, dtype="f4")[::-1].copy()
    ran = 0
    with aicsim.Session(platform):
        for seed in range(KERNELS):
            file = tmp_path / f"kernel{seed}.py"
            file.write_text(source(Random(seed), cube))
            chip, numpy = dict(ON_THE_CHIP), dict(ON_NUMPY)
            for names in (chip, numpy):
                exec(compile(file.read_text(), str(file), "exec"), names)
            y, expected = np.zeros((2, 1000, ROWS, ROWS), "f4")
            numpy["kernel"](x, expected, unit)
            options = {"reuse_alloc": seed % 3, "cv_ratio": 2 if cube == "split" else 1}
            try:
                at.jit(chip["kernel"], **options)[1](x, y, unit)
            except aicsim.MemoryOverflowError:
                continue
            assert np.array_equal(y, expected), file.read_text()
            ran += 1
    assert ran > 0.8 * KERNELS
