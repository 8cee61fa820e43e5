#include "tests/kernels/vector/ub_bench.h"

#include <algorithm>
#include <cstring>

#include "isa/description.h"
#include "isa/errors.h"
#include "isa/float16.h"
#include "isa/memories.h"

namespace aicsim::test {
namespace {

using AscendC::RoundMode;
using enum ElementType;

struct MoveImage {
  uint8_t* host;
  bool to_host;

  static constexpr isa::Operand kUb = {.memory = isa::Memory::kUb};
  static constexpr size_t kBytes = size_t{kAreas} * kAreaBytes;

  void Describe(isa::Description& description) const {
    description.name = "MoveImage";
    description.pipe = isa::Pipe::kVector;
    description.work = isa::VectorWork{.repeats = 1};
    description.Touch(to_host ? isa::AccessKind::kRead : isa::AccessKind::kWrite, "ub", kUb,
                      {kBytes});
  }
  void Execute(const isa::Memories& memories) const {
    to_host ? std::memcpy(host, memories.At(kUb), kBytes)
            : std::memcpy(memories.At(kUb), host, kBytes);
  }
};

bool IsUnsigned(ElementType type) { return Name(type)[0] == 'u'; }

Real RoundToInteger(Real value, RoundMode mode) {
  switch (mode) {
    case RoundMode::CAST_FLOOR:
      return std::floor(value);
    case RoundMode::CAST_CEIL:
      return std::ceil(value);
    case RoundMode::CAST_ROUND:
      return std::round(value);
    case RoundMode::CAST_TRUNC:
      return std::trunc(value);
    case RoundMode::CAST_ODD:
      return std::fmod(std::floor(value), 2) != 0 ? std::floor(value) : std::ceil(value);
    default:
      return std::nearbyint(value);
  }
}

}  // namespace

Real RoundTo(ElementType type, Real value, RoundMode mode) {
  if (!IsFloat(type)) {
    const Real end = std::ldexp(1.0L, static_cast<int>(Bits(type)) - (IsUnsigned(type) ? 0 : 1));
    if (std::isnan(value)) return 0;
    return std::clamp(RoundToInteger(value, mode), IsUnsigned(type) ? 0 : -end, end - 1);
  }
  if (!std::isfinite(value) || value == 0) return value;
  const int digits = type == kF16 ? 10 : type == kBf16 ? 7 : 23;
  const int top = type == kF16 ? 15 : 127;
  const int step = std::max(std::ilogb(value), 1 - top) - digits;
  const Real rounded = std::ldexp(RoundToInteger(std::ldexp(value, -step), mode), step);
  const Real largest = std::ldexp(2 - std::ldexp(1.0L, -digits), top);
  if (std::abs(rounded) <= largest) return rounded;
  const bool inward = mode == RoundMode::CAST_TRUNC || mode == RoundMode::CAST_ODD ||
                      mode == (value > 0 ? RoundMode::CAST_FLOOR : RoundMode::CAST_CEIL);
  return std::copysign(inward ? largest : INFINITY, value);
}

UbBench::UbBench(const char* platform) : device_(platform), bytes_(MoveImage::kBytes, 0x3a) {}

Real UbBench::Get(Area area, size_t index) const {
  const uint32_t bits = Bits(area.type);
  uint64_t word = 0;
  std::memcpy(&word, &bytes_.at(area.address + index * bits / 8), Bytes(area.type));
  if (area.type == kF16) return isa::F16ToFloat(word);
  if (area.type == kBf16) return isa::Bf16ToFloat(word);
  if (area.type == kF32) return __builtin_bit_cast(float, static_cast<uint32_t>(word));
  if (IsUnsigned(area.type)) return word;
  return static_cast<int64_t>(word >> index * bits % 8 << (64 - bits)) >> (64 - bits);
}

void UbBench::Set(Area area, size_t index, Real value) {
  uint8_t* at = &bytes_.at(area.address + index * Bits(area.type) / 8);
  uint64_t word = 0;
  if (IsFloat(area.type)) {
    const auto rounded = static_cast<float>(RoundTo(area.type, value));
    word = area.type == kF16    ? isa::FloatToF16(rounded)
           : area.type == kBf16 ? isa::FloatToBf16(rounded)
                                : __builtin_bit_cast(uint32_t, rounded);
  } else {
    word = static_cast<uint64_t>(static_cast<__int128>(value));
  }
  if (area.type == kI4) word = index % 2 == 0 ? (*at & 0xf0) | (word & 15) : (*at & 15) | word << 4;
  std::memcpy(at, &word, Bytes(area.type));
}

void UbBench::Fill(Area area, Real least, Real most) {
  std::uniform_real_distribution<double> share;
  for (size_t i = 0; i < kAreaBytes * 8 / Bits(area.type); ++i)
    Set(area, i, least + (most - least) * share(random_));
}

std::vector<Real> UbBench::Values(Area area, size_t count, size_t first) const {
  std::vector<Real> values;
  for (size_t i = 0; i < count; ++i) values.push_back(Get(area, first + i));
  return values;
}

std::string UbBench::Try(const std::function<void()>& body) {
  models::Kernel kernel{.type = models::KernelType::kVector};
  kernel.auto_sync = false;
  kernel.vector.entry = [&] {
    AscendC::SetMaskNorm();
    AscendC::ResetMask();
    core::Issue(MoveImage{bytes_.data(), false});
    core::BarrierAll();
    body();
    core::BarrierAll();
    core::Issue(MoveImage{bytes_.data(), true});
  };
  device_.findings() = {};
  try {
    vector_busy_ = device_.Launch(kernel, 1).MeanBusy(isa::Pipe::kVector);
  } catch (const KernelFault&) {
    EXPECT_TRUE(device_.findings().has_error());
  }
  return Summarize(device_.findings().all());
}

void UbBench::Expect(Area area, size_t index, Real value, Real tolerance) {
  // Going through the bytes rounds or wraps the value as the type does.
  const Real old = Get(area, index);
  Set(area, index, value);
  expected_.push_back({index, Get(area, index), tolerance});
  Set(area, index, old);
}

void UbBench::Check(Area area, const std::function<void()>& body) {
  const std::vector<uint8_t> before = bytes_;
  Run(body);
  const std::vector<uint8_t> after = bytes_;
  std::vector<Real> results;
  for (const Expectation& expected : expected_) results.push_back(Get(area, expected.index));
  for (size_t i = 0; i < results.size(); ++i) {
    const auto [index, value, tolerance] = expected_[i];
    if (results[i] == value || (std::isnan(results[i]) && std::isnan(value)) ||
        std::abs(results[i] - value) <= tolerance) {
      continue;
    }
    ADD_FAILURE() << "element " << index << " is " << results[i] << ", not " << value;
    break;
  }
  // With the expected elements blanked on both sides, the area must be as it was.
  const auto blanked = [&](const std::vector<uint8_t>& image) {
    bytes_ = image;
    for (const Expectation& expected : expected_) Set(area, expected.index, 0);
    return std::vector(bytes_.begin() + area.address, bytes_.begin() + area.address + kAreaBytes);
  };
  EXPECT_TRUE(blanked(before) == blanked(after)) << "other elements changed";
  bytes_ = after;
  expected_.clear();
}

testing::AssertionResult Mentions(const std::string& findings, const std::string& text) {
  if (findings.find(text) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the findings were: " << findings;
}

}  // namespace aicsim::test
