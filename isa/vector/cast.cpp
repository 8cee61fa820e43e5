#include "isa/vector/cast.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "isa/float16.h"
#include "isa/narrow_float.h"
#include "isa/shadow.h"
#include "isa/vector/cast_run.h"
#include "isa/vector/conversions.h"

namespace aicsim::isa::vector {
namespace {

using enum ElementType;

constexpr const char* kModeNames[] = {"CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
                                      "CAST_ROUND", "CAST_TRUNC", "CAST_ODD",   "CAST_HYBRID"};

// Sets of modes, one bit for each Rounding.
constexpr uint8_t kExact = 0b1;
constexpr uint8_t kRounded = 0b111110;
constexpr uint8_t kEither = kExact | kRounded;
constexpr uint8_t kOddToo = kEither | 0b1000000;
constexpr uint8_t kRintOnly = 1 << Index(Rounding::kRint);
constexpr uint8_t kRoundOrHybrid = 1 << Index(Rounding::kRound) | 1 << Index(Rounding::kHybrid);

struct CastRule {
  ElementType from;
  TypeSet to;
  uint8_t memory_based_modes;
  uint8_t register_based_modes;
};

constexpr CastRule kRules[] = {
    {kF32, {kF16}, kOddToo, kOddToo},
    {kF16, {kF32}, kExact, kExact},
    {kF32, {kBf16, kF32, kI16, kI32, kI64}, kRounded, kRounded},
    {kBf16, {kF32}, kExact, kExact},
    {kBf16, {kI32}, kRounded, kRounded},
    {kBf16, {kF16}, 0, kRounded},
    {kF16, {kI4, kI8, kU8}, kEither, kEither},
    {kF16, {kI16, kI32}, kRounded, kRounded},
    {kF16, {kBf16}, 0, kRounded},
    {kI32, {kF32}, kEither, kEither},
    {kI32, {kI16, kI64}, kExact, kExact},
    {kI32, {kU8, kU16}, 0, kExact},
    {kI16, {kF16}, kEither, kEither},
    {kI16, {kF32}, kExact, kExact},
    {kI16, {kI4, kU8, kI32, kU32}, 0, kExact},
    {kI8, {kF16}, kExact, kExact},
    {kI8, {kI16, kI32}, 0, kExact},
    {kU8, {kF16}, kExact, kExact},
    {kU8, {kU16, kU32}, 0, kExact},
    {kI4, {kF16}, kExact, kExact},
    {kI4, {kI16, kBf16}, 0, kExact},
    {kI64, {kI32}, kExact, kExact},
    {kI64, {kF32}, kRounded, kRounded},
    {kU16, {kU8, kU32}, 0, kExact},
    {kU32, {kU8, kI16, kU16}, 0, kExact},
    {kF32, {kF8E4M3, kF8E5M2}, 0, kRintOnly},
    {kF32, {kHiF8}, 0, kRoundOrHybrid},
    {kF16, {kHiF8}, 0, kRoundOrHybrid},
    {kBf16, {kF4E2M1, kF4E1M2}, 0, kRounded},
    {kF8E4M3, {kF32}, 0, kExact},
    {kF8E5M2, {kF32}, 0, kExact},
    {kHiF8, {kF16, kF32}, 0, kExact},
    {kF4E2M1, {kBf16}, 0, kExact},
    {kF4E1M2, {kBf16}, 0, kExact},
};

int ModesOf(const Description& description, const Cast& cast) {
  if (cast.is_truncate) {
    RequireType(description, cast.src_type, {{}, {kF16, kBf16, kF32}});
    return kRounded;
  }
  const auto* rule = std::ranges::find_if(kRules, [&](const CastRule& candidate) {
    return candidate.from == cast.src_type && candidate.to.Has(cast.dst_type);
  });
  if (rule == std::end(kRules)) return 0;
  return description.has().vector.memory_based() ? rule->memory_based_modes
                                                 : rule->register_based_modes;
}

void RequireMode(const Description& description, const Cast& cast) {
  const int modes = ModesOf(description, cast);
  if (modes == 0) FailTypes(description, cast.src_type, cast.dst_type);
  description.RequireRange("roundMode", Index(cast.rounding), 0, Index(Rounding::kHybrid));
  if ((modes >> Index(cast.rounding) & 1) != 0) return;
  std::string names;
  for (size_t mode = 0; mode < std::size(kModeNames); ++mode) {
    if ((modes >> mode & 1) != 0)
      names += fmt::format("{}{}", names.empty() ? "" : ", ", kModeNames[mode]);
  }
  description.Fail(FaultKind::kUnsupported,
                   fmt::format("{} to {} does not take {}; use {}", Name(cast.src_type),
                               Name(cast.dst_type), kModeNames[Index(cast.rounding)], names));
}

bool SplitsAByte(const Schedule& schedule) {
  bool odd = schedule.tail % 2 != 0;
  schedule.mask.ForEachRun([&](uint32_t first, uint32_t end) { odd |= (first | end) % 2 != 0; });
  return odd;
}

template <class Lane>
void CastIntegers(const Cast& cast, const Run& run) {
  alignas(64) Lane buffer[kMaxRun];
  Store(cast.dst_type, cast.saturation.casts, Load(cast.src_type, run.src[0], buffer, run.count),
        run.dst, run.count);
}

// To or from u32. Only saturation cares what the top bit means.
void CastUnsigned(const Cast& cast, const Run& run) {
  alignas(64) int32_t buffer[kMaxRun];
  const int32_t* values = Load(cast.src_type, run.src[0], buffer, run.count);
  if (cast.saturation.casts) {
    const int32_t limit = cast.src_type == kU32 ? INT32_MAX : 0;
    std::transform(values, values + run.count, buffer,
                   [=](int32_t x) { return x < 0 ? limit : x; });
    values = buffer;
  }
  Store(cast.dst_type, cast.saturation.casts, values, run.dst, run.count);
}

void CastFloats(const Cast& cast, const Run& run) {
  alignas(64) float buffer[kMaxRun];
  const float* values = buffer;
  if (IsFloat(cast.src_type)) {
    values = Load(cast.src_type, run.src[0], buffer, run.count);
  } else {
    IntegersToFloats(cast.src_type, cast.rounding, run.src[0], buffer, run.count);
  }
  if (IsNarrowFloat(cast.dst_type)) {
    const Narrowing how = {cast.rounding, cast.saturation.floats, cast.saturation.keep_fp8_nan,
                           cast.src_type};
    return FloatsToNarrow(cast.dst_type, how, values, run.dst, run.count);
  }
  if (cast.src_type == cast.dst_type) {
    // The chip gives +0 for -0, as adding +0 does.
    static constexpr float kZeros[kMaxRun] = {};
    RoundToIntegers(cast.rounding, values, buffer, run.count);
    Compute(Arithmetic::kAdd, Product::kF32, {buffer, buffer, kZeros, kZeros, run.count});
    values = buffer;
  }
  Store(cast.dst_type, cast.rounding, cast.saturation.OfCastTo(cast.dst_type), values, run.dst,
        run.count);
}

Operand QuantWordsOf(const Dequantize& op) {
  return {.address = (op.deq_scale & 0x3fff) * kBlockBytes, .memory = Memory::kUb};
}

void ScaleToHalves(const Dequantize& op, const Memories& memories, const Schedule& schedule) {
  const float scale = F16ToFloat(static_cast<uint16_t>(op.deq_scale));
  alignas(64) float scales[kMaxRun];
  std::fill_n(scales, std::min(kMaxRun, size_t{schedule.repeats()} * schedule.lanes), scale);
  ForEachRun(memories, schedule, op.dst, {op.src0, op.src1}, [&](const Run& run) {
    alignas(64) int32_t sums[kMaxRun];
    alignas(64) float values[kMaxRun];
    const auto* ints = reinterpret_cast<const int32_t*>(run.src[0]);
    if (op.src1) {
      const auto* others = reinterpret_cast<const int32_t*>(run.src[1]);
      Compute(Arithmetic::kAdd, kI32, Lanes<int32_t>{sums, ints, others, others, run.count});
      ints = sums;
    }
    IntegersToFloats(kI32, Rounding::kRint, ints, values, run.count);
    const Lanes<float> lanes = {values, values, scales, scales, run.count};
    Compute(Arithmetic::kMul, Product::kF32, lanes);
    if (op.src1) Compute(Arithmetic::kRelu, Product::kF32, lanes);
    Store(kF16, Rounding::kRint, op.saturate_floats, values, run.dst, run.count);
  });
}

void ScaleToBytes(const Dequantize& op, const Memories& memories, const Schedule& schedule) {
  constexpr size_t kLanes = LanesOf(kI16);
  float scales[kLanes];
  int32_t offsets[kLanes];
  int32_t least[kLanes];
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const uint64_t word = op.per_lane
                              ? memories.At<uint64_t>(QuantWordsOf(op))[lane % kQuantWordsPerBlock]
                              : op.deq_scale;
    // The chip keeps 10 bits of the scale's mantissa.
    scales[lane] = std::bit_cast<float>(static_cast<uint32_t>(word) & 0xffffe000);
    offsets[lane] = static_cast<int32_t>(word >> 37 << 23) >> 23;
    least[lane] = (word >> 46 & 1) != 0 ? INT8_MIN : 0;
  }
  // The target's blocks are half full, so no run is longer than a repeat.
  ForEachRun(memories, schedule, op.dst, {op.src0}, [&](const Run& run) {
    float values[kLanes];
    int32_t ints[kLanes];
    Load(kI16, run.src[0], values, run.count);
    Compute(Arithmetic::kMul, Product::kF32, {values, values, scales, scales, run.count});
    Store(kI32, Rounding::kRint, true, values, ints, run.count);
    for (size_t i = 0; i < run.count; ++i)
      ints[i] = std::clamp(std::clamp(ints[i], -256, 255) + offsets[i], least[i], least[i] + 255);
    Store(kU8, false, ints, run.dst, run.count);
  });
}

auto ConverterOf(const Cast& cast) {
  const ElementType from = cast.src_type;
  const ElementType to = cast.dst_type;
  return IsFloat(from) || IsFloat(to)       ? CastFloats
         : FitsInt32(from) && FitsInt32(to) ? CastIntegers<int32_t>
         : Bits(Wider(from, to)) == 32      ? CastUnsigned
                                            : CastIntegers<WideInt>;
}

}  // namespace

void RequireRegisterCast(const Description& description, const Cast& cast) {
  const int modes = ModesOf(description, cast);
  if (modes == 0 || (modes != kExact && cast.rounding != Rounding::kNone))
    RequireMode(description, cast);
}

void CastRun(const Cast& cast, const std::byte* from, std::byte* to, size_t count) {
  ConverterOf(cast)(cast, {.dst = to, .src = {from}, .count = count});
}

void Cast::Describe(Description& description) const {
  Begin(description, is_truncate ? "Truncate" : name);
  RequireMode(description, *this);
  const ElementType widest = Wider(src_type, dst_type);
  const Schedule schedule = CheckedSchedule(description, repeats, widest);
  if (schedule.repeats() == 0) return RequireInUb(description, repeats, {dst.at, src.at});
  if ((Bits(src_type) == 4 || Bits(dst_type) == 4) && SplitsAByte(schedule)) {
    description.Fail(FaultKind::kParameter,
                     "4-bit elements come in pairs, so the count or mask must not split a byte");
  }
  description.work =
      VectorWork{src_type == kF32 && dst_type == kF16 ? VectorOp::kCastToHalf : VectorOp::kCast,
                 widest,
                 schedule.repeats(),
                 schedule.elements(),
                 WriteTarget(description, dst, schedule),
                 ReadSource(description, "src", src, dst, schedule, {dst.bits < src.bits})};
}

void Cast::Execute(const Memories& memories) const {
  const auto convert = ConverterOf(*this);
  ForEachRun(memories, {repeats, LanesOf(Wider(src_type, dst_type))}, dst, {src},
             [&](const Run& run) { convert(*this, run); });
}

void Cast::Follow(const Shadow& shadow) const {
  const Schedule schedule(repeats, LanesOf(Wider(src_type, dst_type)));
  ForEachRun(shadow.bits, schedule, dst, {src}, [&](const Run& run) {
    uint8_t flags[kMaxRun] = {};
    FlagUndefined(run.src[0], src.bits, run.count, flags);
    SetUndefined(run.dst, dst.bits, run.count, flags);
  });
}

void Dequantize::Describe(Description& description) const {
  Begin(description, name);
  const bool to_bytes = src_type == kI16 && types::kInts8.Has(dst_type) && !src1;
  if (!to_bytes && (src_type != kI32 || dst_type != kF16))
    FailTypes(description, src_type, dst_type);
  const Schedule schedule = CheckedSchedule(description, repeats, src_type);
  if (schedule.repeats() == 0) return RequireInUb(description, repeats, {dst.at, src0.at, src1.at});
  if (!scale_is_set) description.unset = "the scale of SetDeqScale";
  if (to_bytes && per_lane)
    description.Read("vdeq", QuantWordsOf(*this), {kQuantWordsPerBlock * sizeof(uint64_t)});
  description.work =
      VectorWork{to_bytes && per_lane ? VectorOp::kCastDeqVector : VectorOp::kCast,
                 src_type,
                 schedule.repeats(),
                 schedule.elements(),
                 WriteTarget(description, dst, schedule),
                 ReadSource(description, src1 ? "src0" : "src", src0, dst, schedule, {true}),
                 ReadSource(description, "src1", src1, dst, schedule, {true})};
}

void Dequantize::Execute(const Memories& memories) const {
  (src_type == kI32 ? ScaleToHalves : ScaleToBytes)(*this, memories, {repeats, LanesOf(src_type)});
}

void Dequantize::Follow(const Shadow& shadow) const {
  if (shadow.unset) return shadow.SetResults(true);
  uint8_t words[kQuantWordsPerBlock] = {};
  if (src_type != kI32 && per_lane)
    FlagUndefined(shadow.bits.At(QuantWordsOf(*this)), 64, kQuantWordsPerBlock, words);
  ForEachRun(shadow.bits, {repeats, LanesOf(src_type)}, dst, {src0, src1}, [&](const Run& run) {
    uint8_t flags[kMaxRun];
    for (size_t lane = 0; lane < run.count; ++lane) flags[lane] = words[lane % kQuantWordsPerBlock];
    FlagUndefined(run.src[0], src0.bits, run.count, flags);
    if (src1) FlagUndefined(run.src[1], src1.bits, run.count, flags);
    SetUndefined(run.dst, dst.bits, run.count, flags);
  });
}

}  // namespace aicsim::isa::vector
