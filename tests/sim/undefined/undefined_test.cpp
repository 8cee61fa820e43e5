// Each source of undefined data, and each place where it is or is not reported.
#include <gmock/gmock.h>

#include "isa/cube/load_2d.h"
#include "isa/cube/mmad.h"
#include "isa/transfer/fill.h"
#include "kernels/api/ascendc/cube/api.h"
#include "kernels/api/ascendc/vector/api.h"
#include "kernels/api/highlevel/math.h"
#include "tests/kernels/transfer/support.h"
#include "tests/support/probe.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using models::KernelType;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr size_t kBytes = 1024;

class Undefined : public testing::Test {
 protected:
  template <class T = float>
  static LocalTensor<T> Ub(uint32_t kibibyte) {
    return Local<T>(TPosition::VECCALC, kibibyte * 1024);
  }

  // The findings of the launch, and of the host's read of `out`.
  std::string Run(const std::function<void()>& body, KernelType type = KernelType::kVector) {
    device.NoteHostWrite(out, kBytes);
    device.FindingsOf(type, body);
    device.NoteHostRead(out, kBytes);
    return Summarize(device.findings().all());
  }
  // `body` leaves `count` words at the start of UB.
  std::string Output(const std::function<void()>& body, uint32_t count = 64) {
    return Run([&] {
      body();
      core::BarrierAll();
      DataCopyPad(Global<float>(out), Ub(0), DataCopyExtParams{1, 4 * count, 0, 0, 0});
    });
  }
  std::string HostRead(const void* pointer, size_t bytes) {
    device.findings() = {};
    device.NoteHostRead(pointer, bytes);
    return Summarize(device.findings().all());
  }
  std::vector<uint32_t> Lines() const {
    std::vector<uint32_t> lines;
    for (const models::Location& location : device.findings().all().at(0).locations)
      lines.push_back(LineOf(location.site));
    return lines;
  }
  uint8_t* Fresh(size_t bytes = kBytes) { return static_cast<uint8_t*>(device.Allocate(bytes)); }

  TestDevice device;
  uint8_t* out = device.Upload(std::vector<uint8_t>(kBytes));
};

TEST_F(Undefined, PassingATensorIsAnErrorOnlyIfTheBytesAreUsed) {
  const LocalTensor<float> small(TPosition::VECCALC, 1024, 8);
  const auto findings = [&](bool spills, const LocalTensor<float>& source, uint32_t used) {
    device.findings() = {};
    return Output(
        [&] {
          Duplicate(Ub(1), 1.0f, 64);
          core::BarrierAll();
          if (spills) Duplicate(small, 2.0f, 64);
          core::BarrierAll();
          Abs(Ub(0), source, 64);
        },
        used);
  };
  const auto only_warns =
      AllOf(HasSubstr("warning out_of_bounds"), testing::Not(HasSubstr("error")));
  EXPECT_THAT(findings(false, small, 8), only_warns);
  EXPECT_THAT(findings(false, small, 16), HasSubstr("error out_of_bounds: Abs: reads"));
  EXPECT_THAT(findings(true, Ub(1), 8), only_warns);
  EXPECT_THAT(findings(true, Ub(1), 16), HasSubstr("error out_of_bounds: Duplicate: writes"));
  EXPECT_THAT(findings(true, small, 64), only_warns);

  const LocalTensor<float> next(TPosition::VECCALC, 1056, 8);
  const auto add_neighbours = [&] {
    Duplicate(Ub(1), 1.0f, 128);
    core::BarrierAll();
    Add(Ub(0), small, next, 64);
  };
  device.findings() = {};
  EXPECT_THAT(Output(add_neighbours, 8), only_warns);
  EXPECT_THAT(Output(add_neighbours, 16), HasSubstr("error out_of_bounds: Add: reads"));
}

TEST_F(Undefined, AnOutputThatNothingWroteIsAnError) {
  EXPECT_THAT(HostRead(Fresh(), kBytes), StartsWith("error uninitialized: bytes [0, 1024) "));
}

TEST_F(Undefined, AStoppedLaunchExcusesOnlyTheOutputsThatItCouldHaveHad) {
  const uint8_t* earlier = Fresh();
  Run([] { core::Fail({isa::FaultKind::kParameter, "stop"}); });
  EXPECT_EQ(HostRead(earlier, kBytes), "");
  EXPECT_THAT(HostRead(Fresh(), kBytes), StartsWith("error uninitialized"));
}

TEST_F(Undefined, OneHoleIsFoundAmongManyTiles) {
  constexpr uint32_t kRows = 4000, kColumns = 64, kPitch = kColumns * 32;
  uint8_t* matrix = Fresh(kRows * kPitch);
  const auto write = [&](uint32_t row, uint16_t rows, uint32_t column) {
    DataCopy(Global<uint8_t>(matrix + row * kPitch + column * 32), Ub<uint8_t>(0),
             DataCopyParams{rows, 1, 0, kColumns - 1});
  };
  const auto run = [&](const std::function<void()>& writes) {
    device.RunVector([&] {
      Duplicate(Ub(0), 1.0f, kRows * 8);
      core::BarrierAll();
      writes();
    });
  };
  run([&] {
    for (uint32_t i = 0; i < kColumns; ++i)
      write(0, i == 9 ? kRows - 1 : kRows, i * 2 % kColumns + i * 2 / kColumns);
  });
  EXPECT_EQ(HostRead(matrix, kRows * kPitch),
            "warning uninitialized: bytes [8190528, 8190560) of GM allocation #2 reach the host, "
            "but nothing has written them\n");
  run([&] { write(kRows - 1, 1, 18); });
  EXPECT_EQ(HostRead(matrix, kRows * kPitch), "");
}

TEST_F(Undefined, CopiesOnAndBetweenDevicesCarryIt) {
  uint8_t* half_written = Fresh();
  device.CopyToDevice(half_written, out, kBytes / 2);
  device.NoteCopy(out, &device, half_written + 256, 512);
  EXPECT_THAT(HostRead(out, kBytes), HasSubstr("bytes [256, 512) "));

  sim::Device second(device, 1);
  void* copy = second.Allocate(kBytes);
  second.NoteCopy(copy, &device, out + 128, 512);
  device.findings() = {};
  second.NoteHostRead(copy, 512);
  EXPECT_THAT(Summarize(device.findings().all()), HasSubstr("bytes [128, 384) "));
}

TEST_F(Undefined, OnlyTheRestOfABlockCountsAsPadding) {
  const auto five_words = [] { Duplicate(Ub(0), 1.0f, 5); };
  EXPECT_THAT(Output(five_words, 8), StartsWith("warning uninitialized: bytes [20, 32) "));
  EXPECT_THAT(Output(five_words, 6), StartsWith("error uninitialized: bytes [20, 24) "));
  EXPECT_EQ(Output(five_words, 5), "");
}

TEST_F(Undefined, ASumOfGarbageIsNoPadding) {
  const auto five_sums = [] {
    Duplicate(Ub(1), 1.0f, 40);
    BlockReduceSum(Ub(0), Ub(1), 1, 64, 1, 1, 8);
  };
  EXPECT_THAT(Output(five_sums, 8), StartsWith("error uninitialized: bytes [20, 32) "));
  EXPECT_EQ(Output(five_sums, 5), "");
}

TEST_F(Undefined, XorWithItselfClearsATensor) {
  const auto xor_with = [&](int other) {
    return Output(
        [&] { Xor(Ub<int16_t>(0), Ub<int16_t>(1), Ub<int16_t>(other), Ub<uint8_t>(3), 128); });
  };
  EXPECT_THAT(xor_with(2), StartsWith("error uninitialized"));
  EXPECT_EQ(xor_with(1), "");
  EXPECT_EQ(out[63], 0);
}

TEST_F(Undefined, ZeroDefinesAnIntegerProductButNoFloat) {
  EXPECT_EQ(Output([] { Muls(Ub<int32_t>(0), Ub<int32_t>(1), 0, 64); }), "");
  EXPECT_THAT(Output([] { Muls(Ub<int32_t>(0), Ub<int32_t>(1), 2, 64); }), StartsWith("error"));
  EXPECT_THAT(Output([] { Muls(Ub(0), Ub(1), 0.0f, 64); }), StartsWith("error"));
  EXPECT_EQ(Output([] { Sub(Ub<int32_t>(0), Ub<int32_t>(1), Ub<int32_t>(1), 64); }), "");
  for (const int16_t mask : {0, 1}) {
    const std::string findings = Output([&] {
      Duplicate(Ub<int16_t>(0), mask, 128);
      And(Ub<int16_t>(0), Ub<int16_t>(0), Ub<int16_t>(1), 128);
    });
    EXPECT_EQ(findings.empty(), mask == 0) << findings;
  }
}

TEST_F(Undefined, ComparisonsAreFollowedBitByBit) {
  const auto select = [&](uint32_t count) {
    return Output(
        [&] {
          Duplicate(Ub(1), 1.0f, 43);
          Duplicate(Ub(2), 2.0f, 64);
          Compare(Ub<uint8_t>(3), Ub(1), Ub(2), CMPMODE::LT, 64);
          // The garbage in the second source is never chosen.
          Select(Ub(0), Ub<uint8_t>(3), Ub(2), Ub(4), SELMODE::VSEL_TENSOR_TENSOR_MODE, count);
        },
        count);
  };
  EXPECT_EQ(select(43), "");
  EXPECT_THAT(select(44), HasSubstr("bytes [172, 176) "));
}

TEST_F(Undefined, ASelectIsFollowedThroughTheAddressOfItsMask) {
  const auto select = [&](uint32_t mask_words) {
    return Output([&] {
      Duplicate(Ub(1), 1.0f, 64);
      Duplicate(Ub<uint16_t>(2), uint16_t{0x1234}, mask_words);
      Duplicate(Ub<uint32_t>(3), 2048U, 8);
      SetCmpMask(Ub<uint32_t>(3));
      Select<float, SELMODE::VSEL_TENSOR_TENSOR_MODE>(Ub(0), Ub(1), Ub(1), 1, {1, 1, 1, 8, 8, 8});
    });
  };
  EXPECT_THAT(select(3), HasSubstr("bytes [192, 256) "));
  EXPECT_EQ(select(4), "");
}

TEST(UndefinedOn3510, TheScaleOfACastStartsAsOne) {
  TestDevice device(k3510);
  auto* out = device.Upload(std::vector<uint16_t>(16));
  device.RunVector([&] {
    const auto sums = Local<int32_t>(TPosition::VECCALC);
    const auto halves = Local<half>(TPosition::VECCALC, 64);
    Duplicate(sums, 2, 16);
    Cast(halves, sums, RoundMode::CAST_NONE, 16);
    core::BarrierAll();
    DataCopy(Global<half>(out), halves, 16);
  });
  device.NoteHostRead(out, 32);
  EXPECT_EQ(Summarize(device.findings().all()), "");
  EXPECT_EQ(out[0], half(2.0f).bits);
}

TEST_F(Undefined, AReductionOverGarbageIsReportedOnlyIfItsResultLeaves) {
  const auto reduce = [&](uint32_t result) {
    return Output([&] {
      Duplicate(Ub(0), 1.0f, 64);
      AtLine(1);
      Adds(Ub(1), Ub(0), 1.0f, 128);
      AtLine(2);
      ReduceSum(Ub(result), Ub(1), Ub(3), 100);
      AtLine(3);
    });
  };
  EXPECT_EQ(reduce(2), "");
  EXPECT_THAT(reduce(0), StartsWith("error uninitialized: bytes [0, 4) "));
  EXPECT_THAT(Lines(), ElementsAre(1, 2, 3));
}

TEST_F(Undefined, AnUndefinedOffsetIsAnErrorAtOnce) {
  EXPECT_THAT(Run([] {
                Duplicate(Ub(1), 1.0f, 64);
                Duplicate(Ub<uint32_t>(2), 0U, 60);
                Gather(Ub(0), Ub(1), Ub<uint32_t>(2), 0, 64);
              }),
              StartsWith("error uninitialized: Gather takes an address from UB bytes"));
}

TEST_F(Undefined, ARegisterCountsAsSetOnlyInTheKernelThatSetsIt) {
  for (const bool sets : {true, false}) {
    const std::string findings = Output([&] {
      Duplicate(Ub<int32_t>(1), 3, 128);
      if (sets) SetDeqScale(half(2.0f));
      Cast(Ub<half>(0), Ub<int32_t>(1), RoundMode::CAST_NONE, 128);
    });
    EXPECT_EQ(findings.find("SetDeqScale, which the kernel has not set") == std::string::npos, sets)
        << findings;
  }
  EXPECT_THAT(Output([] { GetCmpMask(Ub<uint8_t>(0)); }, 4), HasSubstr("a result register"));
  EXPECT_THAT(Output(
                  [&] {
                    DataCopyPad(Ub(0), Global<float>(out + 512), DataCopyExtParams{1, 16, 0, 0, 0},
                                DataCopyPadExtParams<float>{false, 0, 4, 0});
                  },
                  8),
              AllOf(HasSubstr("bytes [16, 32) "), HasSubstr("the padding value")));
}

TEST_F(Undefined, AClobberSpoilsItsBytesInNoTime) {
  const auto run = [&](uint32_t bytes) {
    return Output([&] {
      Duplicate(Ub(0), 1.0f, 64);
      AtLine(7);
      core::Clobber({.address = 64, .memory = isa::Memory::kUb}, bytes, "the scratch space of Foo");
      AtLine(8);
    });
  };
  run(0);  // Only the first launch walks the page tables.
  EXPECT_EQ(run(0), "");
  const double duration = device.launches().back().duration_us;
  EXPECT_THAT(run(32), AllOf(HasSubstr("bytes [64, 96) "), HasSubstr("the scratch space of Foo")));
  EXPECT_THAT(Lines(), ElementsAre(8, 7));
  EXPECT_NE(out[64], 0);
  EXPECT_EQ(device.launches().back().duration_us, duration);
}

TEST_F(Undefined, AClobberRacesWithAnotherPipe) {
  EXPECT_THAT(Run([&] {
                DataCopy(Ub(0), Global<float>(out), 64);
                core::Clobber({.memory = isa::Memory::kUb}, 32, "scratch");
              }),
              HasSubstr(" race: "));
}

TEST_F(Undefined, ZerosOnOneSideOfKDefineOnlyAnIntegerSum) {
  using isa::ElementType;
  using isa::Memory;
  const auto multiply = [&](ElementType type, uint32_t second_half_of_a, uint16_t fractals) {
    return Run(
        [&] {
          const isa::Operand a = {.memory = Memory::kL0a}, b = {.memory = Memory::kL0b};
          core::Issue(isa::Fill{a, ElementType::kF16, 1, 1, 1});
          core::Issue(isa::Fill{a + isa::kFractalBytes, ElementType::kF16, second_half_of_a, 1, 1});
          core::Issue(isa::Fill{b, ElementType::kF16, 1, 1, 1});
          core::BarrierAll();
          core::Issue(isa::Mmad{.c = {.memory = Memory::kL0c},
                                .a = a,
                                .b = b,
                                .c_type = IsFloat(type) ? ElementType::kF32 : ElementType::kI32,
                                .a_type = type,
                                .b_type = type,
                                .m = 16,
                                .n = 16,
                                .k = static_cast<uint16_t>(fractals * 256 / Bits(type))});
          core::BarrierAll();
          Fixpipe(Global<float>(out), Local<float>(TPosition::CO1),
                  FixpipeParamsV220{16, 16, 16, 16, false});
        },
        KernelType::kCube);
  };
  EXPECT_EQ(multiply(ElementType::kF16, 0, 1), "");
  EXPECT_THAT(multiply(ElementType::kF16, 0, 2), HasSubstr("L0B bytes"));
  EXPECT_EQ(multiply(ElementType::kI8, 0, 2), "");
  EXPECT_THAT(multiply(ElementType::kI8, 1, 2), HasSubstr("L0B bytes"));
}

TEST_F(Undefined, ALoadWarnsAndAPollIsAnError) {
  const isa::Operand word = {.address = reinterpret_cast<uintptr_t>(Fresh())};
  for (const bool polls : {false, true}) {
    EXPECT_THAT(Run([&] {
                  int32_t value = 0;
                  AtLine(polls ? 1 : 2);
                  if (polls) core::DeclarePolling();
                  core::Load(word, &value, sizeof(value), core::Route::kUncached);
                }),
                StartsWith(polls ? "error uninitialized" : "warning uninitialized"));
  }
}

}  // namespace
}  // namespace aicsim::test
