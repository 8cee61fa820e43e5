// The intrinsics that move results out of L0C, and the registers that they read.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/element_type_of.h"
#include "kernels/api/intrinsics/transfer.h"

// The numbers are the hardware's, which packed words carry. A V in front takes one quantisation
// word per column.
enum QuantMode_t : uint8_t {
  NoQuant = 0,
  F322F16 = 1,
  VREQ8 = 8,
  REQ8 = 9,
  VDEQF16 = 10,
  DEQF16 = 11,
  VSHIFTS322S16 = 12,
  SHIFTS322S16 = 13,
  VQF322F32_PRE = 14,
  QF322F32_PRE = 15,
  F322BF16 = 16,
  VQF322B8_PRE = 23,
  QF322B8_PRE = 24,
  VQF322F16_PRE = 31,
  QF322F16_PRE = 32,
  VQF322BF16_PRE = 33,
  QF322BF16_PRE = 34,
  VQS322BF16_PRE = 35,
  QS322BF16_PRE = 36,
  // Only 3510 has these, and gives two of them the shifts' place.
  VQF322HIF8_PRE = 2,
  QF322HIF8_PRE = 3,
  VQF322HIF8_PRE_HYBRID = 4,
  QF322HIF8_PRE_HYBRID = 5,
  VQF322FP8_PRE = 12,
  QF322FP8_PRE = 13,
};

namespace aicsim::intrinsics {

struct Result {
  uint16_t n;
  uint16_t m;
  uint32_t dst_stride;
  uint16_t src_stride;
  uint8_t unit_flag;
  uint64_t quant_mode;
  uint8_t relu;
  bool channel_split;
  bool to_rows;
  // The rest is 3510's.
  bool to_columns = false;
  uint8_t l2_control = 0;
  uint8_t halves = 0;
  bool sub_block = false;
};

// Stops the kernel on a bit of a stage that aicsim lacks.
Result UnpackResult(const char* name, uint64_t xm, uint64_t xt);

AICSIM_USES(cube)
void CopyResult(Path path, isa::ElementType dst_type, isa::ElementType src_type, void* dst,
                const void* src, const Result& result);

void SetResultBatch(uint64_t config);
void SetQuantWord(uint64_t word);
void SetFixpipeTables(uint64_t config);
int64_t FixpipeTables();
void SetUnreadRegister();

}  // namespace aicsim::intrinsics

#define AICSIM_COPY_RESULT(name, to)                                                               \
  template <class Dst, class Src>                                                                  \
  void name(Dst* dst, const Src* src, uint8_t /*sid*/, uint16_t nSize, uint16_t mSize,             \
            uint32_t dstStride, uint16_t srcStride, uint8_t unitFlagMode, uint64_t quantPre,       \
            uint8_t reluPre, bool channelSplit, bool nz2ndEn) {                                    \
    aicsim::intrinsics::CopyResult({#name, aicsim::isa::Memory::to, aicsim::isa::Memory::kL0c},    \
                                   aicsim::ascendc::ElementTypeOf<Dst>(),                          \
                                   aicsim::ascendc::ElementTypeOf<Src>(), dst, src,                \
                                   {nSize, mSize, dstStride, srcStride, unitFlagMode, quantPre,    \
                                    reluPre, channelSplit, nz2ndEn});                              \
  }                                                                                                \
  template <class Dst, class Src>                                                                  \
  void name(Dst* dst, const Src* src, uint64_t xm, uint64_t xt) {                                  \
    using namespace aicsim;                                                                        \
    intrinsics::CopyResult({#name, isa::Memory::to, isa::Memory::kL0c},                            \
                           ascendc::ElementTypeOf<Dst>(), ascendc::ElementTypeOf<Src>(), dst, src, \
                           intrinsics::UnpackResult(#name, xm, xt));                               \
  }
AICSIM_COPY_RESULT(copy_matrix_cc_to_gm, kGm)
AICSIM_COPY_RESULT(copy_matrix_cc_to_cbuf, kL1)
#undef AICSIM_COPY_RESULT

inline void set_nd_para(uint64_t config) { aicsim::intrinsics::SetResultBatch(config); }
inline void set_quant_pre(uint64_t word) { aicsim::intrinsics::SetQuantWord(word); }
inline void set_fpc(uint64_t config) { aicsim::intrinsics::SetFixpipeTables(config); }
inline int64_t get_fpc() { return aicsim::intrinsics::FixpipeTables(); }

// Only a reluPre above 1 reads the slope, and that is refused.
template <class Slope>
void set_lrelu_alpha(Slope /*alpha*/) {
  aicsim::intrinsics::SetUnreadRegister();
}
