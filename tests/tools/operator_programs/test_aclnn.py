"""Programs that call an operator's aclnn functions."""

from pathlib import Path

import pytest

REST = list(range(8, 16))
TENS = list(range(0, 80, 10))


@pytest.fixture(scope="module")
def example(library, compiled):
    return compiled(library / "math/scale_add/examples/test_aclnn_scale_add.cpp")


def numbers(line):
    return [float(word) for word in line.split()]


@pytest.mark.parametrize(
    "what, expected",
    [
        ("offset", [11 * i + 8 for i in range(8)] + REST),
        ("strides", [0, 3, 2, 43, 4, 13, 6, 53, 8, 23, 10, 63, 12, 33, 14, 73]),
        ("chain", TENS + [10 * value for value in reversed(TENS)]),
        ("version", list(range(0, 16, 2)) + REST),
        ("repeat", TENS + TENS),
        ("empty", list(range(16))),
    ],
)
def test_results(aicsim, example, what, expected):
    assert numbers(aicsim("run", example, "--", what).stdout) == expected


@pytest.mark.parametrize(
    "what, status, words",
    [
        ("null", 161001, "aclnnScaleAddGetWorkspaceSize: x is null"),
        ("type", 161002, "i32"),
        ("tiling", 561002, "tiling"),
        ("outside", 161002, "x's strides reach outside"),
        ("broadcast", 161002, "out is not contiguous and is an output with a stride of 0"),
        ("destroyed", 161002, "x was never created, or is destroyed"),
        ("twice", 161002, "aclnnScaleAdd: the executor is used up"),
        ("workspace", 161002, "and the call needs"),
    ],
)
def test_a_bad_call_has_a_status_a_message_and_a_finding(aicsim, example, what, status, words):
    done = aicsim("run", example, "--", what, status=3)
    assert done.stdout.startswith(f"{status} ") and words in done.stdout
    assert "test_aclnn_scale_add.cpp:" in done.stderr and "aclnn_functions" not in done.stderr


def test_calls_on_two_streams_race(aicsim, example):
    findings = aicsim.summary(example, "--", "race", status=3)["findings"]
    assert any("race" in finding["kind"] for finding in findings)


def test_the_summary_says_what_was_left_out(aicsim, example):
    printed = aicsim("run", example, "--", "strides").stderr
    assert "its hand-written layer is left out, and with it l0op::Cast\n" in printed
    assert "not contiguous were copied" in printed


def test_lists_scalars_and_arrays_from_a_program_elsewhere(aicsim, library):
    folder = library / "math/shift_all"
    text = (folder / "examples/test_aclnn_shift_all.cpp").read_text()
    (aicsim.folder / "main.cpp").write_text(text.replace("../../../common/inc/", ""))
    operators = ["--operator", folder, f"--operator={library}/math/scale_add"]
    done = aicsim("run", "main.cpp", "-I", library / "common/inc", "-lcust_opapi", *operators)
    assert [numbers(line) for line in done.stdout.splitlines()] == [
        [0.5, 1.5, 2.5, 3],
        [0.5, 1, 2.5, 3, 4, 5],
    ]


def test_getters_in_a_program_built_in_two_steps(aicsim, library):
    (aicsim.folder / "main.cpp").write_text("""
        #include <cstdio>
        #include "aclnn_shift_all.h"
        int main() {
          const int64_t shape[] = {2, 3};
          aclTensorDesc* desc = aclCreateTensorDesc(ACL_BF16, 2, shape, ACL_FORMAT_ND);
          auto* x = aclCreateTensor(shape, 2, ACL_BF16, nullptr, 5, ACL_FORMAT_NC, shape, 2, 0);
          int64_t *strides, offset;
          uint64_t rank;
          aclFormat format;
          aclGetViewStrides(x, &strides, &rank);
          aclGetViewOffset(x, &offset);
          aclGetFormat(x, &format);
          const size_t bytes = aclGetTensorDescSize(desc);
          std::printf("%zu %lu %ld %ld %d", bytes, rank, *strides, offset, format);
          return &aclnnShiftAll == nullptr;
        }""")
    operator = ["--operator", library / "math/shift_all"]
    aicsim("cc", "-c", "main.cpp", *operator)
    aicsim("cc", "main.o", *operator, "-o", "main")
    assert aicsim("run", "./main").stdout == "12 2 3 5 35"


def test_a_tensor_takes_the_shape_that_the_kernel_reports(aicsim, library):
    project = Path(__file__).parents[1] / "operator_layouts/project"
    for part in ("op_host", "op_kernel"):
        text = (project / part / "take.cpp").read_text()
        (aicsim.folder / part).mkdir()
        (aicsim.folder / part / "take.cpp").write_text(
            text.replace("AICore()", 'Attr("count").Int(); AICore()')
        )
    (aicsim.folder / "main.cpp").write_text("""
        #include "aclnn_take.h"
        #include "device_vector.h"
        int main() {
          aclTensor* x = DeviceVector(8).View({8}, {}, 0, ACL_INT32);
          uint64_t bytes, rank;
          aclOpExecutor* executor;
          int64_t* shape;
          aclnnTakeGetWorkspaceSize(x, 3, &bytes, &executor);
          aclnnTake(Allocate(bytes), bytes, executor, nullptr);
          aclGetViewShape(x, &shape, &rank);
          std::printf("%lu %ld", rank, *shape);
        }""")
    assert aicsim("run", "main.cpp", "-I", library / "common/inc").stdout == "1 3"


def test_a_hand_written_function_is_refused_by_name(aicsim, library):
    (aicsim.folder / "main.cpp").write_text(
        '#include "aclnn_scale_add.h"\n'
        "int main() { return aclnnScaleAsHalfGetWorkspaceSize(0, 0, 0, 0); }\n"
    )
    message = aicsim.refusal("run", "main.cpp", "--operator", library / "math/scale_add")
    (error,) = [line for line in message.splitlines() if "error:" in line]
    assert "aclnnScaleAsHalf" in error and "needs l0op::Cast; aclnnInnerScaleAdd" in error


def test_the_option_needs_an_operator(aicsim):
    (aicsim.folder / "main.cpp").write_text("int main() {}\n")
    assert "op_host and op_kernel" in aicsim.refusal("run", "main.cpp", "--operator", ".")
    assert "--operator needs a folder" in aicsim.refusal("cc", "main.cpp", "--operator")
