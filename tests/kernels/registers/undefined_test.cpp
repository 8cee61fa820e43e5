// Undefined data through a vector function: where it is reported, and where it is harmless.
#include <gmock/gmock.h>

#include <random>

#include "kernels/api/ascendc/vector/api.h"
#include "kernels/api/registers/api.h"
#include "tests/kernels/transfer/support.h"
#include "tests/support/probe.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using Floats = Reg::RegTensor<float>;
using Words = Reg::RegTensor<uint32_t>;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr uint32_t kSource = 1024;
constexpr uint32_t kOutBytes = 512;

template <class T = float>
T* At(uint32_t address) {
  return reinterpret_cast<T*>(uintptr_t{address});
}

Reg::MaskReg First(uint32_t lanes) { return Reg::UpdateMask<float>(lanes); }

template <class T = float>
Reg::RegTensor<T> Loaded(uint32_t address = kSource) {
  Reg::RegTensor<T> data;
  Reg::LoadAlign(data, At<T>(address));
  return data;
}

class UndefinedRegisters : public testing::Test {
 protected:
  explicit UndefinedRegisters(bool timing_only = false)
      : device(k3510, {}, {.timing_only = timing_only}) {}

  // The source's first `defined` floats are 0, 1, 2 and so on, and the rest of UB is unwritten.
  // `body` leaves `words` at the start of UB, which the host then reads.
  std::string Output(uint32_t defined, const std::function<void()>& body, uint32_t words = 64) {
    device.findings() = {};
    device.NoteHostWrite(out, kOutBytes);
    device.FindingsOf(models::KernelType::kVector, [&] {
      __VEC_SCOPE__ {
        Floats numbers;
        Reg::Arange(numbers, 0.0f);
        Reg::MaskReg mask = First(defined);
        Reg::StoreAlign(At(kSource), numbers, mask);
      }
      __VEC_SCOPE__ body();
      core::BarrierAll();
      AtLine(9);
      DataCopyPad(Global<float>(out), Local<float>(TPosition::VECCALC, 0),
                  DataCopyExtParams{1, 4 * words, 0, 0, 0});
    });
    device.NoteHostRead(out, kOutBytes);
    return Summarize(device.findings().all());
  }

  std::vector<uint32_t> Lines() const {
    std::vector<uint32_t> lines;
    for (const models::Location& location : device.findings().all().at(0).locations)
      lines.push_back(LineOf(location.site));
    return lines;
  }

  // Adds 1 to the first `computed` floats, and stores a whole register.
  static std::function<void()> AddOne(uint32_t computed) {
    return [=] {
      AtLine(1);
      Floats x = Loaded();
      AtLine(2);
      Reg::MaskReg mask = First(computed);
      Reg::MaskReg all = First(64);
      Reg::Adds(x, x, 1.0f, mask);
      Reg::StoreAlign(At(0), x, all);
    };
  }

  // Takes the source where the numbers from 0 lie below `limit`, which only data can tell.
  static std::function<void()> SelectBelow(float limit) {
    return [=] {
      Floats x = Loaded();
      Floats numbers;
      Reg::MaskReg all = First(64);
      Reg::MaskReg below;
      Reg::Arange(numbers, 0.0f);
      Reg::Compares<float, CMPMODE::LT>(below, numbers, limit, all);
      Reg::Select(x, x, numbers, below);
      Reg::StoreAlign(At(0), x, all);
    };
  }

  TestDevice device;
  uint8_t* out = device.Upload(std::vector<uint8_t>(kOutBytes));
};

TEST_F(UndefinedRegisters, ATailMayLoadPastItsData) {
  EXPECT_EQ(Output(20, AddOne(20)), "");
  EXPECT_EQ(Output(20, AddOne(64), 20), "");
  EXPECT_THAT(Output(20, AddOne(21)), StartsWith("error uninitialized: bytes [80, 84) "));
  EXPECT_THAT(Lines(), ElementsAre(1, 9));
}

TEST_F(UndefinedRegisters, SelectFollowsItsRealMask) {
  EXPECT_EQ(Output(20, SelectBelow(20)), "");
  EXPECT_THAT(Output(20, SelectBelow(22)), StartsWith("error uninitialized: bytes [80, 88) "));
}

TEST_F(UndefinedRegisters, TheSameFunctionIsJudgedByEachCallsData) {
  const auto keep_if_positive = [] {
    Floats x = Loaded();
    Floats garbage = Loaded(4096);
    Reg::MaskReg all = First(64);
    Reg::MaskReg keep;
    Reg::Compares<float, CMPMODE::GE>(keep, x, 0.0f, all);
    Reg::Select(x, x, garbage, keep);
    Reg::StoreAlign(At(0), x, all);
  };
  const auto after_adding = [&](float offset) {
    return Output(64, [&] {
      Floats x = Loaded();
      Reg::MaskReg all = First(64);
      Reg::Adds(x, x, offset, all);
      Reg::StoreAlign(At(kSource), x, all);
      core::EndVectorFunction();
      core::BeginVectorFunction();
      keep_if_positive();
    });
  };
  EXPECT_EQ(after_adding(0), "");
  EXPECT_THAT(after_adding(-3), StartsWith("error uninitialized: bytes [0, 12) "));
  EXPECT_EQ(after_adding(0), "");
}

TEST_F(UndefinedRegisters, WhatAReductionSpreadsIsNoPadding) {
  // The sum goes to the last word of a block, where other garbage would pass as padding.
  const auto sum_into = [](uint32_t address) {
    return [=] {
      AtLine(1);
      Floats x = Loaded();
      Floats sum;
      Reg::MaskReg all = First(64);
      AtLine(2);
      Reg::Reduce<Reg::ReduceType::SUM>(sum, x, all);
      AtLine(3);
      Reg::MaskReg padded = First(address == 28 ? 7 : 8);
      Reg::StoreAlign(At(0), x, padded);
      Reg::StoreAlign<float, Reg::StoreDist::DIST_FIRST_ELEMENT_B32>(At(address), sum, all);
    };
  };
  EXPECT_THAT(Output(7, sum_into(28), 8), StartsWith("error uninitialized: bytes [28, 32) "));
  EXPECT_THAT(Lines(), ElementsAre(1, 2, 9));
  EXPECT_THAT(Output(7, sum_into(4096), 8), StartsWith("warning uninitialized: bytes [28, 32) "));
}

TEST_F(UndefinedRegisters, AnUndefinedIndexIsAnErrorAtItsCall) {
  const auto gather = [](uint32_t lanes) {
    return [=] {
      AtLine(1);
      Words indices = Loaded<uint32_t>();
      Words one;
      Floats x;
      Reg::MaskReg mask = First(lanes);
      Reg::MaskReg all = First(64);
      AtLine(2);
      Reg::Duplicate(one, 1U);
      Reg::And(indices, indices, one, all);
      AtLine(3);
      Reg::Gather(x, At(kSource), indices, mask);
      AtLine(4);
      Reg::StoreAlign(At(0), x, all);
    };
  };
  EXPECT_EQ(Output(20, gather(20)), "");
  EXPECT_THAT(Output(20, gather(21)), HasSubstr("error uninitialized: Gather takes an address"));
  EXPECT_THAT(Lines(), ElementsAre(3, 1));
}

TEST_F(UndefinedRegisters, AnUnwrittenRegisterCountsOnlyWhereItIsKept) {
  const auto merge = [] {
    Floats x;
    Reg::MaskReg some = First(16);
    Reg::MaskReg all = First(64);
    AtLine(1);
    Reg::Duplicate<float, Reg::MaskMergeMode::MERGING>(x, 1.0f, some);
    AtLine(2);
    Reg::StoreAlign(At(0), x, all);
  };
  EXPECT_EQ(Output(0, merge, 16), "");
  EXPECT_THAT(Output(0, merge),
              AllOf(StartsWith("error uninitialized: bytes [64, 256) "), HasSubstr("register")));
  EXPECT_THAT(Lines(), ElementsAre(1, 9));
}

TEST_F(UndefinedRegisters, ARaceInsideAFunctionIsAnErrorOnlyIfItsDataIsUsed) {
  const auto body = [] {
    Reg::MaskReg half = First(32);
    Reg::MaskReg all = First(64);
    Floats ones;
    AtLine(1);
    Reg::Duplicate(ones, 1.0f);
    Reg::StoreAlign(At(kSource + 128), ones, half);
    AtLine(2);
    Floats x = Loaded();
    AtLine(3);
    Reg::StoreAlign(At(0), x, all);
  };
  EXPECT_THAT(Output(64, body, 32), StartsWith("warning race: raced data that nothing uses: read"));
  EXPECT_THAT(Output(64, body, 33), StartsWith("error race: read after write"));
  EXPECT_THAT(Lines(), ElementsAre(2, 1));
}

// A word that differs between two fillings of the unwritten bytes must be reported.
TEST_F(UndefinedRegisters, RandomFunctionsAgreeWithOtherGarbage) {
  std::mt19937 garbage(1);
  uint32_t changed = 0;
  uint32_t reported = 0;
  uint32_t clean = 0;
  for (uint32_t seed = 0; seed < 150; ++seed) {
    const auto body = [seed] {
      std::mt19937 random(seed);
      Words r[3] = {Loaded<uint32_t>(), Loaded<uint32_t>()};
      Reg::Arange(reinterpret_cast<Reg::RegTensor<int32_t>&>(r[2]), 5);
      Reg::MaskReg m[2] = {First(random() % 50), First(64)};
      for (int step = 0; step < 6; ++step) {
        Words& d = r[random() % 3];
        Words a = r[random() % 3];
        Words b = r[random() % 3];
        Words other;
        Reg::MaskReg mask = m[random() % 2];
        switch (random() % 12) {
            // clang-format off
          case 0: Reg::Add(d, a, b, mask); break;
          case 1: Reg::Max<uint32_t, Reg::MaskMergeMode::MERGING>(d, a, b, mask); break;
          case 2: Reg::Compare<uint32_t, CMPMODE::LT>(m[0], a, b, mask); break;
          case 3: Reg::Select(d, a, b, mask); break;
          case 4: Reg::Interleave(other, d, a, b); break;
          case 5: Reg::DeInterleave(d, other, a, b); break;
          case 6: Reg::ReduceDataBlock<Reg::ReduceType::SUM>(d, a, mask); break;
          case 7: Reg::Squeeze(d, a, mask); break;
          case 8: Reg::Not(m[0], m[0], m[1]); break;
          case 9: Reg::Compare<uint32_t, CMPMODE::GT>(mask, a, b, m[1]); Reg::And(m[0], m[0], mask, m[1]); break;
          case 10: Reg::Compare<uint32_t, CMPMODE::GT>(mask, a, b, m[1]); Reg::Or(m[0], m[0], mask, m[1]); break;
          default: Reg::And(d, a, b, mask);
            // clang-format on
        }
      }
      Reg::StoreAlign(At<uint32_t>(0), r[0], m[1]);
    };
    std::vector<uint32_t> first;
    std::vector<bool> differs(64);
    for (int filling = 0; filling < 3; ++filling) {
      device.RunVector([&] {
        for (uint32_t i = 0; i < 8; ++i)
          Duplicate(Local<uint32_t>(TPosition::VECCALC, kSource + 32 * i), uint32_t(garbage()), 8);
      });
      Output(40, body);
      const auto words = TestDevice::Download(reinterpret_cast<uint32_t*>(out), 64);
      if (filling == 0) first = words;
      for (size_t i = 0; i < 64; ++i) differs[i] = differs[i] || words[i] != first[i];
    }
    for (size_t i = 0; i < 64; ++i) {
      device.findings() = {};
      device.NoteHostRead(out + 4 * i, 4);
      const bool is_reported = !device.findings().all().empty();
      ASSERT_TRUE(is_reported || !differs[i]) << "seed " << seed << ", word " << i;
      ++(differs[i] ? changed : is_reported ? reported : clean);
    }
  }
  EXPECT_GT(changed, 2 * reported);
  EXPECT_GT(clean, changed);
}

class UndefinedRegistersWithoutValues : public UndefinedRegisters {
 protected:
  UndefinedRegistersWithoutValues() : UndefinedRegisters(/*timing_only=*/true) {}
};

TEST_F(UndefinedRegistersWithoutValues, OnlyWhatIsSureIsReported) {
  EXPECT_THAT(Output(20, AddOne(21)), StartsWith("error uninitialized: bytes [80, 84) "));
  EXPECT_EQ(Output(20, SelectBelow(20)), "");
}

}  // namespace
}  // namespace aicsim::test
