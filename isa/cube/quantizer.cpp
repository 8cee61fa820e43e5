#include "isa/cube/quantizer.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "isa/memories.h"
#include "isa/narrow_float.h"
#include "isa/simd/convert.h"
#include "isa/vector/functions.h"

namespace aicsim::isa {

void Quantizer::Prepare(const Fixpipe& fixpipe, const Memories& memories, size_t columns) {
  fixpipe_ = &fixpipe;
  columns_ = columns;
  if (fixpipe.scaling == Fixpipe::Scaling::kNone) return;
  scales_.resize(columns);
  offsets_.resize(columns);
  lowest_.resize(columns);
  shifts_.clear();
  for (size_t i = 0; i < columns; ++i) {
    const uint64_t word = fixpipe.scaling == Fixpipe::Scaling::kPerColumn
                              ? memories.At<uint64_t>(fixpipe.quant_table)[i]
                              : fixpipe.quant_word;
    // Bits 31:13 are the scale, 35:32 a shift that bit 36 turns on, 45:37 the offset, 46 the sign.
    scales_[i] = std::bit_cast<float>(static_cast<uint32_t>(word) & 0xffffe000);
    offsets_[i] = static_cast<int32_t>(static_cast<int64_t>(word << 18) >> 55);
    lowest_[i] = (word >> 46 & 1) != 0 ? INT8_MIN : 0;
    if (((word >> 36 & 1) != 0 || fixpipe.dst_type == ElementType::kI16) &&
        memories.target.has().fixpipe.shifts_sums) {
      shifts_.resize(columns);
      shifts_[i] = (word >> 32 & 15) + 1;
    }
  }
}

void Quantizer::Shift(int32_t* sums) const {
  for (size_t i = 0; i < shifts_.size(); ++i) {
    if (shifts_[i] != 0) sums[i] = std::clamp(sums[i] >> shifts_[i], -32768, 32767);
  }
}

void Quantizer::Scale(float* values) const {
  const size_t columns = columns_;
  if (fixpipe_->src_type == ElementType::kI32) {
    Shift(reinterpret_cast<int32_t*>(values));
    for (size_t i = 0; i < columns; ++i)
      values[i] = static_cast<float>(std::bit_cast<int32_t>(values[i]));
  }
  const float* scales = scales_.data();
  for (size_t i = 0; i < columns; ++i) values[i] *= scales[i];
}

void Quantizer::NarrowToBytes(std::byte* to, const float* values) const {
  // Adding and taking away 1.5 * 2^23 rounds to the nearest even integer.
  constexpr float kRounder = 0x1.8p23f;
  const int32_t* offsets = offsets_.data();
  const int32_t* lowest = lowest_.data();
  for (size_t i = 0, columns = columns_; i < columns; ++i) {
    const float value = __builtin_isnan(values[i]) ? 0 : values[i];
    const float nine_bits = std::min(std::max(value, -256.0f), 255.0f) + kRounder - kRounder;
    const int32_t shifted = static_cast<int32_t>(nine_bits) + offsets[i];
    to[i] = static_cast<std::byte>(std::min(std::max(shifted, lowest[i]), lowest[i] + UINT8_MAX));
  }
}

void Quantizer::Convert(std::byte* to, float* values) const {
  const Fixpipe& fixpipe = *fixpipe_;
  if (fixpipe.relu) {
    // Floats and integers have the same sign bit, and the cube's NaN is positive.
    auto* bits = reinterpret_cast<int32_t*>(values);
    for (size_t i = 0, columns = columns_; i < columns; ++i) bits[i] = std::max(bits[i], 0);
  }
  if (fixpipe.dst_type == ElementType::kI16) {
    auto* sums = reinterpret_cast<int32_t*>(values);
    Shift(sums);
    std::copy_n(sums, columns_, reinterpret_cast<int16_t*>(to));
    return;
  }
  if (fixpipe.scaling != Fixpipe::Scaling::kNone) Scale(values);
  if (Bits(fixpipe.dst_type) == 32) {
    std::memcpy(to, values, columns_ * sizeof(float));
  } else if (Bits(fixpipe.dst_type) == 16) {
    simd::Narrow(fixpipe.dst_type, values, to, columns_, fixpipe.store.saturate_floats);
  } else if (IsFloat(fixpipe.dst_type)) {
    const auto rounding = fixpipe.hybrid ? vector::Rounding::kHybrid : vector::Rounding::kNone;
    FloatsToNarrow(fixpipe.dst_type, {rounding, fixpipe.store.saturate_floats}, values, to,
                   columns_);
  } else {
    NarrowToBytes(to, values);
  }
}

}  // namespace aicsim::isa
