// The vector unit's mode, address and result registers, which Ascend C shares.
#pragma once

#include "kernels/api/intrinsics/vector/operands.h"

// Each holds eight addresses in UB.
enum ub_addr8_t : uint8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };
// The first or the last eight of 16 addresses.
enum vpart_t : uint8_t { L128, H128 };

namespace aicsim::intrinsics::vector {

inline constexpr int kAddressesPerRegister = 8;

// Setting a mode does not make a kernel a vector kernel.
void SetCounterMode(bool on);
void SetMask(uint64_t high, uint64_t low);
void SetDeqScale(uint64_t bits);
void SetAddresses(ub_addr8_t, const uint64_t* addresses);
AICSIM_USES(vector) void LoadAddresses(ub_addr8_t, const void* list, vpart_t);
AICSIM_USES(vector) void WriteCompareMask(const void* src);
AICSIM_USES(vector) void ReadCompareMask(void* dst);

enum class Result : uint8_t { kAccumulator, kExtreme, kMergedCounts, kKeptCount };
AICSIM_USES(vector) int64_t Read(Result);

}  // namespace aicsim::intrinsics::vector

inline void set_mask_count() { aicsim::intrinsics::vector::SetCounterMode(true); }
inline void set_mask_norm() { aicsim::intrinsics::vector::SetCounterMode(false); }
inline void set_vector_mask(uint64_t high, uint64_t low) {
  aicsim::intrinsics::vector::SetMask(high, low);
}

inline void set_deqscale(uint64_t config) { aicsim::intrinsics::vector::SetDeqScale(config); }
inline void set_deqscale(half scale) { aicsim::intrinsics::vector::SetDeqScale(scale.bits); }

inline void set_cmpmask(const void* src) { aicsim::intrinsics::vector::WriteCompareMask(src); }
inline void get_cmpmask(void* dst) { aicsim::intrinsics::vector::ReadCompareMask(dst); }

// The addresses are integers or pointers.
template <class Address>
void set_va_reg_sb(ub_addr8_t name, const Address* addresses) {
  using namespace aicsim::intrinsics::vector;
  uint64_t numbers[kAddressesPerRegister];
  for (int i = 0; i < kAddressesPerRegister; ++i)
    numbers[i] = __builtin_bit_cast(uint64_t, addresses[i]);
  SetAddresses(name, numbers);
}
inline void vld_va_reg(ub_addr8_t name, const uint64_t* list, vpart_t part) {
  aicsim::intrinsics::vector::LoadAddresses(name, list, part);
}

#define AICSIM_RESULT(name, result)             \
  inline int64_t name() {                       \
    using namespace aicsim::intrinsics::vector; \
    return Read(Result::result);                \
  }
AICSIM_RESULT(get_acc_val, kAccumulator)
AICSIM_RESULT(get_max_min_cnt, kExtreme)
AICSIM_RESULT(get_rsvd_cnt, kKeptCount)
AICSIM_RESULT(get_vms4_sr, kMergedCounts)
#undef AICSIM_RESULT
