"""vag_b32 and its kin follow the loops of their vector function."""

import pytest
from test_c_api import printed, write


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_strides_go_with_the_loops_around_the_call(cc, level):
    source = write(
        """__aicore__ inline vector_address Wrapper(uint32_t outer, uint32_t inner) {
          return vag_b32(outer, inner);
        }
        __global__ __vector__ void kernel(__gm__ float* x) {
          __ubuf__ float tile[16];
          for (int pass = 0; pass < 2; ++pass) {
            __VEC_SCOPE__ {
              vector_f32 value;
              vector_bool all = pset_b32(PAT_ALL);
              for (uint16_t i = 0; i < 2; ++i) {
                for (uint16_t j = 0; j < 3; ++j) {
                  vbr(value, 100 * pass + 10 * i + j);
                  vst(value, tile, Wrapper(1, 2), ONEPT_B32, all);
                }
                vbr(value, -1 - i);
                vst(value, tile + 6, vag_b16(2), ONEPT_B32, all);
              }
              vst(value, tile + 8, vag_b8(1000), ONEPT_B32, all);  // In no loop of this function.
            }
          }
          pipe_barrier(PIPE_ALL);
          for (int i = 0; i < 8; ++i) x[i] = tile[i] + (tile[8] + 2);
          dcci(x, SINGLE_CACHE_LINE);
        }""",
        includes=(),
    )
    cc(source, level, "--npu-arch=dav-3510", "-o", "k")
    summary = cc.summary("./k", AICSIM_PLATFORM="Ascend950PR_9589")
    assert printed(summary) == [100, 110, 101, 111, 102, 112, -1, -2]
