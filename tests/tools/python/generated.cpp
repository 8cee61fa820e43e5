// In the manner of a tile compiler's output: intrinsics at literal addresses, no Ascend C header,
// and host functions that know the number of blocks.
#include <runtime/rt_ffts.h>

#include "acl/acl.h"

// A name that kernel_operator.h has too.
constexpr int GetTPipePtr = 0;

#define T float
#define KERNEL(name, step)                                                               \
  extern "C" __global__[aicore] void name(__gm__ void* data, T operand, uint64_t ffts) { \
    set_ffts_base_addr(ffts);                                                            \
    __gm__ T* row = (__gm__ T*)data + 64 * get_block_idx();                              \
    __ubuf__ T* tile = (__ubuf__ T*)0x100;                                               \
    copy_gm_to_ubuf(tile, row, 0, 1, 8, 0, 0);                                           \
    pipe_barrier(PIPE_ALL);                                                              \
    set_vector_mask(-1, -1);                                                             \
    step(tile, tile, operand, 1, 1, 1, 8, 8);                                            \
    pipe_barrier(PIPE_ALL);                                                              \
    copy_ubuf_to_gm(row, tile, 0, 1, 8, 0, 0);                                           \
  }
KERNEL(shift, vadds)
KERNEL(stretch, vmuls)

struct Plan {
  uint32_t rows;
  float factor;
};

// Leaves the waiting to its caller.
extern "C" int call(uint8_t* data, const Plan& plan, bool own_stream, aclrtStream stream) {
  if (plan.rows == 0) return 0;
  uint64_t ffts = 0;
  uint32_t length = 0;
  rtGetC2cCtrlAddr(&ffts, &length);
  if (own_stream) aclrtCreateStream(&stream);
  shift<<<plan.rows, nullptr, stream>>>(data, 1, ffts);
  stretch<<<plan.rows, nullptr, stream>>>(data, plan.factor, ffts);
  return 0;
}
