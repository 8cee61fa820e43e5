#include "isa/narrow_float.h"

#include "isa/narrow_formats.h"
#include "isa/simd/targets.h"
#include "isa/target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/narrow_float.cpp"
#include <hwy/foreach_target.h>
// It must follow.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::HWY_NAMESPACE {

using namespace narrow_formats;

// Plain loops, which the compiler vectorises for each target.
template <ElementType kType>
void EncodeRun(Narrowing how, const float* from, uint8_t* to, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if constexpr (kType == kHiF8) {
      to[i] = hif8::Encode(how, from[i]);
    } else if constexpr (kType == kF8E8M0) {
      to[i] = ExponentOf(from[i]);
    } else {
      to[i] = Encode(FormatOf(kType), how, from[i]);
    }
  }
}

template <ElementType kType>
void EncodePairs(Narrowing how, const float* from, uint8_t* to, size_t count) {
  constexpr size_t kPiece = 256;
  for (size_t done = 0; done < count; done += kPiece) {
    const size_t length = std::min(kPiece, count - done);
    uint8_t codes[kPiece + 1];
    EncodeRun<kType>(how, from + done, codes, length);
    codes[length] = 0;
    for (size_t i = 0; i < (length + 1) / 2; ++i)
      to[done / 2 + i] = codes[2 * i] | codes[2 * i + 1] << 4;
  }
}

void EncodeAny(ElementType type, Narrowing how, const float* from, uint8_t* to, size_t count) {
  static constexpr std::array kEncoders = {EncodeRun<kF8E4M3>,   EncodeRun<kF8E5M2>,
                                           EncodeRun<kHiF8>,     EncodeRun<kF8E8M0>,
                                           EncodePairs<kF4E2M1>, EncodePairs<kF4E1M2>};
  kEncoders[Index(type) - Index(kF8E4M3)](how, from, to, count);
}

}  // namespace aicsim::isa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aicsim::isa {

HWY_EXPORT(EncodeAny);

const float* NarrowValues(ElementType type) {
  using namespace narrow_formats;
  static constexpr std::array<float, 256> kTables[] = {ValuesOf(kF8E4M3), ValuesOf(kF8E5M2),
                                                       ValuesOf(kHiF8),   ValuesOf(kF8E8M0),
                                                       ValuesOf(kF4E2M1), ValuesOf(kF4E1M2)};
  return kTables[Index(type) - Index(kF8E4M3)].data();
}

float NarrowToFloat(ElementType type, uint8_t code) { return NarrowValues(type)[code]; }

uint8_t FloatToNarrow(ElementType type, float value, const Narrowing& how) {
  uint8_t code = 0;
  FloatsToNarrow(type, how, &value, &code, 1);
  return code;
}

void NarrowToFloats(ElementType type, const void* from, float* to, size_t count) {
  const float* values = NarrowValues(type);
  const auto* codes = static_cast<const uint8_t*>(from);
  if (Bits(type) == 8) {
    for (size_t i = 0; i < count; ++i) to[i] = values[codes[i]];
    return;
  }
  for (size_t i = 0; i < count / 2; ++i) {
    to[2 * i] = values[codes[i]];
    to[2 * i + 1] = values[codes[i] >> 4];
  }
  if (count % 2 != 0) to[count - 1] = values[codes[count / 2]];
}

void FloatsToNarrow(ElementType type, const Narrowing& how, const float* from, void* to,
                    size_t count) {
  HWY_DYNAMIC_DISPATCH(EncodeAny)(type, how, from, static_cast<uint8_t*>(to), count);
}

}  // namespace aicsim::isa
#endif
