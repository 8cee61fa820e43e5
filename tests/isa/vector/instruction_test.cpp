// Properties of every vector instruction, on random bytes.
#include <cmath>
#include <cstring>
#include <random>

#include "isa/errors.h"
#include "isa/vector/arithmetic.h"
#include "isa/vector/cast.h"
#include "isa/vector/compare_select.h"
#include "isa/vector/reduce.h"
#include "tests/isa/simd/each_target.h"

namespace aicsim::isa::vector {
namespace {

constexpr uint32_t kAreaBytes = 8192;
constexpr uint32_t kUbBytes = 4 * kAreaBytes;

class Instructions : public testing::Test {
 protected:
  Instructions() : image_(kUbBytes + kSprBytes + Memories::kSlackBytes) {
    for (size_t i = 0; i < image_.size(); i += 2) {
      // Half of the words are zeros, ones, NaN, inf or subnormal in some type.
      constexpr uint16_t kSpecial[] = {0,      0x8000, 0x7c00, 0xfc00, 0x7f80, 0xff80,
                                       0x7fff, 0x7d01, 1,      0x3c00, 0x3f80};
      const uint16_t word = Below(2) == 0 ? kSpecial[Below(std::size(kSpecial))] : Below(65536);
      std::memcpy(&image_[i], &word, 2);
    }
  }

  uint32_t Below(uint64_t end) { return static_cast<uint32_t>(random_() % end); }
  static Operand Area(uint32_t number) {
    return {.address = uint64_t{number} * kAreaBytes, .memory = Memory::kUb};
  }

  Repeats AnyRepeats() {
    if (Below(2) == 0) return Repeats::Counted(uint64_t{2} * Below(100));
    const uint64_t masks[] = {UINT64_MAX, 0, random_(), 0xfffff, 0x3333333333333333};
    return {{masks[Below(5)], masks[Below(5)]}, Below(5)};
  }
  Stream AnyStream(uint32_t area, ElementType type, bool is_target = false) {
    if (Below(2) == 0) return Stream::Strided(Area(area), Bits(type), 1, 8);
    return Stream::Strided(Area(area), Bits(type), is_target ? 1 + Below(2) : Below(4),
                           is_target ? 16 + Below(3) : Below(12));
  }

  // A legal instruction must give the same bytes on every SIMD target, change only what it says it
  // writes, and not depend on anything that it does not say it reads.
  template <class Instruction>
  void Check(const Instruction& instruction, Arch arch) {
    Target target{.arch = arch};
    target.memory_bytes[Index(Memory::kUb)] = kUbBytes;
    Description description;
    description.Reset(target);
    try {
      instruction.Describe(description);
    } catch (const KernelFault&) {
      return;
    }
    ++legal_;
    SCOPED_TRACE(testing::Message() << description.name << ", case " << legal_);
    const auto run = [&](std::vector<uint8_t> bytes) {
      Memories memories{target};
      memories.base[Index(Memory::kUb)][0] = reinterpret_cast<uintptr_t>(bytes.data());
      memories.base[Index(Memory::kSpr)][0] = reinterpret_cast<uintptr_t>(&bytes[kUbBytes]);
      instruction.Execute(memories);
      return bytes;
    };
    const auto overlaid = [&](std::vector<uint8_t> to, const std::vector<uint8_t>& from,
                              bool written) {
      for (const Access& access : description.accesses) {
        if (written ? !access.writes() : !access.reads()) continue;
        const uint64_t start = access.begin() + (access.at.memory == Memory::kSpr ? kUbBytes : 0);
        ForEachBurst(start, access.bursts, [&](uint64_t at, uint64_t length) {
          std::memcpy(&to[at], &from[at], length);
        });
      }
      return to;
    };
    const std::vector<uint8_t> result = run(image_);
    test::ForEachSimdTarget([&] { EXPECT_TRUE(run(image_) == result); });
    const std::vector<uint8_t> blank(image_.size(), 0x5a);
    EXPECT_TRUE(overlaid(image_, run(overlaid(blank, image_, false)), true) == result);
  }

  template <class Make>
  void CheckEveryType(Make make) {
    for (const Arch arch : {Arch::k2201, Arch::k3510})
      for (int type = 0; type < kElementTypeCount; ++type)
        Check(make(static_cast<ElementType>(type)), arch);
  }

  std::mt19937_64 random_{11};
  std::vector<uint8_t> image_;
  int legal_ = 0;
};

TEST_F(Instructions, Elementwise) {
  for (int round = 0; round < 6 * (Index(Function::kCopy) + 1); ++round) {
    CheckEveryType([&](ElementType type) {
      const auto function = static_cast<Function>(round / 6);
      const bool narrows = function >= Function::kAddReluCast && function <= Function::kMulCast;
      const ElementType result = !narrows                    ? type
                                 : type == ElementType::kF32 ? ElementType::kF16
                                                             : ElementType::kI8;
      return Elementwise{function,
                         result,
                         type,
                         {Below(2) == 0, Below(2) == 0},
                         false,
                         AnyRepeats(),
                         AnyStream(0, result, true),
                         Input::Of(AnyStream(1, type)),
                         Below(3) == 0 ? Input::Scalar(Below(17)) : Input::Of(AnyStream(2, type))};
    });
  }
  EXPECT_GT(legal_, 1500);
}

TEST_F(Instructions, Cast) {
  for (int round = 0; round < 4 * 7 * kElementTypeCount; ++round) {
    CheckEveryType([&](ElementType type) {
      const auto result = static_cast<ElementType>(round % kElementTypeCount);
      return Cast{result,
                  type,
                  static_cast<Rounding>(round % 7),
                  {Below(2) == 0, false, Below(2) == 0},
                  AnyRepeats(),
                  AnyStream(0, result, true),
                  AnyStream(1, type)};
    });
  }
  EXPECT_GT(legal_, 600);
}

TEST_F(Instructions, CompareSelectAndReduce) {
  for (int round = 0; round < 60; ++round) {
    const auto source = [&](uint32_t area, ElementType type) {
      return Input::Of(AnyStream(area, type));
    };
    CheckEveryType([&](ElementType type) {
      return Compare{
          type,           static_cast<Comparison>(Below(6)), AnyRepeats(), Area(0), source(1, type),
          source(2, type)};
    });
    CheckEveryType([&](ElementType type) {
      return Select{type,
                    static_cast<Select::Bits>(Below(2)),
                    AnyRepeats(),
                    Area(3),
                    AnyStream(0, type, true),
                    source(1, type),
                    source(2, type)};
    });
    CheckEveryType([&](ElementType type) {
      return Reduce{"Reduce",
                    type,
                    static_cast<Reduction>(Below(3)),
                    static_cast<Group>(Below(3)),
                    static_cast<ExtremeOrder>(Below(4)),
                    Below(2) == 0,
                    AnyRepeats(),
                    Area(0),
                    1 + Below(2),
                    AnyStream(1, type)};
    });
  }
  EXPECT_GT(legal_, 1500);
}

TEST(Arithmetic, ExpAndLnAreWithinOneUlp) {
  std::vector<float> x;
  for (uint32_t step = 0; step < 1 << 19; ++step) x.push_back(std::bit_cast<float>(step * 8191));
  std::vector<float> y(x.size());
  for (const Arithmetic arithmetic : {Arithmetic::kExp, Arithmetic::kLn}) {
    Compute(arithmetic, Product::kF32, {y.data(), x.data(), x.data(), x.data(), x.size()});
    for (size_t i = 0; i < x.size(); ++i) {
      const double exact =
          arithmetic == Arithmetic::kExp ? std::exp(double{x[i]}) : std::log(double{x[i]});
      if (static_cast<float>(exact) == y[i] || (std::isnan(exact) && std::isnan(y[i]))) continue;
      ASSERT_LT(std::abs(y[i] - exact), std::ldexp(1.0, std::max(std::ilogb(exact), -126) - 23))
          << x[i];
    }
  }
}

}  // namespace
}  // namespace aicsim::isa::vector
