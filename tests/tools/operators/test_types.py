"""Types other than floats, and mistakes in an operator, on one that copies its input."""

import shutil
from pathlib import Path

import numpy as np

COPY = Path(__file__).parent / "copy"


def test_every_type_has_a_name(aicsim):
    assert "input: bool i64 f8_e5m2" in aicsim("kernels", COPY).stdout


def test_values_take_the_first_type_that_holds_them_and_keep_every_bit(aicsim):
    values = [2, 2**53 + 1, 2**63 - 1, -(2**63)]
    aicsim("run", COPY, "x=" + ",".join(map(str, values)), "--out", "out")
    assert np.load("out/y.npy").tolist() == values
    assert "a value" in aicsim.refusal("run", COPY, f"x=i64:[{2**63}]")


def test_narrow_floats_are_rounded_checked_exactly_and_saved_as_floats(aicsim):
    x = "x=f8_e5m2:[1.1,-3.3,60000]"
    aicsim("run", COPY, x, "y=f32:[1,-3.5,57344]", "--out", "out")
    assert np.load("out/y.npy").tolist() == [1, -3.5, 57344]
    aicsim("run", COPY, x, "y=f8_e5m2:[1.25,-3.5,57344]", status=1)
    aicsim("run", COPY, "x=f8_e5m2:64", "--out", "out")
    assert len(set(np.load("out/y.npy"))) > 10


def test_a_file_of_a_type_that_numpy_lacks_needs_its_name(aicsim):
    np.save("codes.npy", np.array([0x3C, 0xC3], "u1").view("V1"))
    aicsim("run", COPY, "x=f8_e5m2:codes.npy", "y=f32:[1,-3.5]")
    assert "does not name it" in aicsim.refusal("run", COPY, "x=codes.npy")
    assert "60 is no code of f4e2m1" in aicsim.refusal("run", COPY, "x=f4_e2m1:codes.npy")


def test_wide_integers_are_checked_in_every_bit(aicsim):
    x = f"x=i64:[7,{2**53 + 1}]"
    assert aicsim.summary(COPY, x, f"y=i64:[7,{2**53 + 1}]")["check"]["passed"]
    wrong = aicsim.summary(COPY, x, f"y=i64:[7,{2**53}]", status=1)
    assert "element 1 of y" in wrong["check"]["detail"]


def test_a_kernel_with_other_parameters_is_explained(aicsim):
    message = aicsim.refusal("run", COPY, "x=i64:4", f"key={2**63 - 1}")
    assert "copy must take a GM_ADDR for each of: x, y, workspace, tiling" in message
    assert "copy.cpp:5" in message
    assert "after_kernel.h" not in message


def test_the_kernel_may_lie_in_a_namespace_and_use_the_common_folder(aicsim):
    folder = Path(shutil.copytree(COPY, "library/group/copy"))
    for shared in ("cmake", "common", "group/common/parts"):
        Path("library", shared).mkdir(parents=True)
    Path("library/group/common/parts/api.h").write_text('#include "kernel_operator.h"')
    kernel, host = folder / "op_kernel/copy.cpp", folder / "op_host/copy.cpp"
    functions = kernel.read_text().partition("\n")[2].replace('extern "C"', "")
    kernel.write_text(f"""#include "parts/api.h"
        static_assert(AscendC::IsTypeOneOfV<int, char, int> && !AscendC::IsSameTypeV<int, char>);
        static_assert(int(AscendC::ReluMode::VECTOR_RELU) == 3);
        namespace closed {{ struct Other {{}}; }}
        namespace outer {{ using namespace closed; namespace inner {{ {functions} }} }}""")
    host.write_text('#include "adv_api/math/power_tiling.h"\n' + host.read_text())
    assert aicsim.summary(folder, "x=i64:[4,5]", "y=i64:[4,5]")["check"]["passed"]


def test_mistakes_in_host_code_are_named(aicsim):
    source = Path(shutil.copytree(COPY, "edited"), "op_host/copy.cpp")
    text = source.read_text()
    source.write_text(text.replace("*context->GetTilingData<int64_t>() =", "(void)"))
    assert "is SetDataSize missing?" in aicsim("run", "edited", "x=i64:4", status=3).stderr
    source.write_text(text.replace("SetBlockDim", "SetBlockDin"))
    message = aicsim.refusal("run", "edited", "x=i64:4")
    assert "the definition of Copy cannot be built" in message
    assert "SetBlockDin" in message


def test_a_folder_with_the_name_of_a_built_in_is_pointed_out(aicsim):
    Path("gelu").symlink_to(COPY)
    assert "write ./gelu" in aicsim("kernels", "gelu").stderr
    assert aicsim("kernels", "./gelu").stdout.startswith("Copy")
