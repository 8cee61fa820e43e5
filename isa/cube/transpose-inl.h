// Transposes small matrices in vector registers. Include it after <hwy/foreach_target.h>.
#if defined(AICSIM_ISA_CUBE_TRANSPOSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef AICSIM_ISA_CUBE_TRANSPOSE_INL_H
#undef AICSIM_ISA_CUBE_TRANSPOSE_INL_H
#else
#define AICSIM_ISA_CUBE_TRANSPOSE_INL_H
#endif

#include <cstddef>

#include "isa/simd/lanes-inl.h"
#include "isa/target.h"

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// `kColumns` is a power of two. Each side is dense, except that its 512-byte pieces lie `step`
// bytes apart.
template <class T, size_t kRows, size_t kColumns>
HWY_INLINE void Transpose(std::byte* to, const std::byte* from, ptrdiff_t to_step = 0,
                          ptrdiff_t from_step = 0) {
  constexpr size_t kPerPiece = kFractalBytes / sizeof(T);
  const auto source = [=](size_t i) {
    return reinterpret_cast<const T*>(from + i / kPerPiece * from_step) + i % kPerPiece;
  };
  const auto target = [=](size_t i) {
    return reinterpret_cast<T*>(to + i / kPerPiece * to_step) + i % kPerPiece;
  };
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  for (size_t i = 0; i < kRows * kColumns; ++i)
    *target(i % kColumns * kRows + i / kColumns) = *source(i);
#else
  // Putting the even elements before the odd ones rotates the bits of every index by one. Once
  // the column's bits have all gone round, they stand before the row's.
  constexpr hn::ScalableTag<T> d;
  constexpr size_t kLanes = hn::MaxLanes(d);
  constexpr size_t kVectors = kRows * kColumns / kLanes;
  hn::Vec<decltype(d)> now[kVectors];
  hn::Vec<decltype(d)> next[kVectors];
  HWY_UNROLL(32)
  for (size_t v = 0; v < kVectors; ++v) now[v] = hn::LoadU(d, source(v * kLanes));
  HWY_UNROLL(8)
  for (size_t rotated = 1; rotated < kColumns; rotated *= 2) {
    HWY_UNROLL(16)
    for (size_t v = 0; v < kVectors / 2; ++v) {
      next[v] = hn::ConcatEven(d, now[2 * v + 1], now[2 * v]);
      next[kVectors / 2 + v] = hn::ConcatOdd(d, now[2 * v + 1], now[2 * v]);
    }
    HWY_UNROLL(32)
    for (size_t v = 0; v < kVectors; ++v) now[v] = next[v];
  }
  HWY_UNROLL(32)
  for (size_t v = 0; v < kVectors; ++v) hn::StoreU(now[v], d, target(v * kLanes));
#endif
}

}  // namespace aicsim::isa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
