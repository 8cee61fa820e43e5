#include "isa/cube/transpose.h"

#include "isa/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/cube/transpose.cpp"
#include <hwy/foreach_target.h>

#include "isa/cube/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::HWY_NAMESPACE {

void TransposeNibbles(std::byte* to, int64_t to_step, const std::byte* from, int64_t from_step) {
  constexpr int64_t kSide = 64;
  const auto row = [](auto* square, int64_t step, int64_t index) {
    return square + index / kFractalRows * step + index % kFractalRows * kBlockBytes;
  };
  // Two rows of one byte are a 2 x 2 matrix.
  for (int64_t i = 0; i < kSide / 2; ++i) {
    for (int64_t j = 0; j < kSide / 2; ++j) {
      const std::byte upper = row(from, from_step, 2 * i)[j];
      const std::byte lower = row(from, from_step, 2 * i + 1)[j];
      row(to, to_step, 2 * j)[i] = (upper & std::byte{0x0f}) | (lower << 4);
      row(to, to_step, 2 * j + 1)[i] = (upper >> 4) | (lower & std::byte{0xf0});
    }
  }
}

void TransposeSquareOf(uint32_t bits, std::byte* to, int64_t to_step, const std::byte* from,
                       int64_t from_step) {
  if (bits == 16) {
    Transpose<uint16_t, 16, 16>(to, from);
  } else if (bits == 8) {
    Transpose<uint8_t, 32, 32>(to, from, to_step, from_step);
  } else if (bits == 32) {
    constexpr int64_t kQuarterBytes = kFractalBytes / 2;
    for (int64_t down = 0; down < 2; ++down) {
      for (int64_t across = 0; across < 2; ++across) {
        Transpose<uint32_t, 8, 8>(to + down * to_step + across * kQuarterBytes,
                                  from + across * from_step + down * kQuarterBytes);
      }
    }
  } else {
    TransposeNibbles(to, to_step, from, from_step);
  }
}

}  // namespace aicsim::isa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aicsim::isa {

HWY_EXPORT(TransposeSquareOf);

void TransposeSquare(ElementType type, std::byte* to, int64_t to_step, const std::byte* from,
                     int64_t from_step) {
  HWY_DYNAMIC_DISPATCH(TransposeSquareOf)(Bits(type), to, to_step, from, from_step);
}

void TransposeMatrix(ElementType type, std::byte* to, FractalSteps to_steps, const std::byte* from,
                     FractalSteps from_steps, uint32_t down, uint32_t across) {
  const Square square = SquareOf(type);
  const auto within = [&](FractalSteps steps) {
    return square.down > 1 ? steps.down : steps.across;
  };
  for (int64_t j = 0; j < across / square.across; ++j) {
    for (int64_t i = 0; i < down / square.down; ++i) {
      TransposeSquare(type, to + to_steps.At(j * square.down, i * square.across), within(to_steps),
                      from + from_steps.At(i * square.down, j * square.across), within(from_steps));
    }
  }
}

}  // namespace aicsim::isa
#endif
