"""Register calls that the vendor's compiler refuses, and some that it takes."""

import re

from test_c_api import write

REFUSED = {
    "vcvt(f16, f32, all, RS_ENABLE, PART_EVEN);": "needs a ROUND_ tag",
    "vcvt(s32, f32, all, ROUND_R);": "needs RS_ENABLE or RS_DISABLE",
    "vcvt(f32, f16, all, MODE_ZEROING);": "needs a PART_ tag",
    "Reg::LocalMemBar<VEC_LOAD, VEC_LOAD>();": "no LocalMemBar between these two kinds",
    "Reg::LocalMemBar<VEC_ALL, VEC_STORE>();": "no LocalMemBar between these two kinds",
    "Reg::LocalMemBar<SCALAR_STORE, SCALAR_LOAD>();": "no LocalMemBar between these two kinds",
}


def source_with(calls):
    return write(
        f"""using namespace AscendC;
        using enum Reg::MemType;
        __global__ __vector__ void kernel(__gm__ float* x) {{
          if (x != nullptr) __VEC_SCOPE__ {{
            vector_f32 f32;
            vector_f16 f16;
            vector_s32 s32;
            vector_bool all = pset_b8(PAT_ALL);
            {calls}
          }}
        }}""",
        includes=("kernel_operator.h",),
    )


def test_a_missing_tag_or_an_unknown_barrier_does_not_compile(cc):
    done = cc(source_with("\n".join(REFUSED)), "--npu-arch=dav-3510", "-fsyntax-only", status=2)
    messages = re.findall(r"static assertion failed.*", done.stderr)
    assert len(messages) == len(REFUSED)
    for words in REFUSED.values():
        assert any(words in message for message in messages)


def test_a_scope_under_an_if_and_conversions_with_few_tags_give_no_warning(cc):
    calls = "vcvt(f32, s32, all, ROUND_R); vcvt(s32, f16, all, ROUND_R, PART_ODD);"
    assert cc(source_with(calls), "--npu-arch=dav-3510", "-fsyntax-only").stderr == ""
