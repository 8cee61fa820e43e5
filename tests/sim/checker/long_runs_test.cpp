// Nothing is forgotten for being old, and a long run is not taken for a hung one.
#include <gmock/gmock.h>

#include "sim/checker/checker.h"
#include "tests/support/probe.h"
#include "tests/support/test_device.h"

namespace aicsim::test {
namespace {

using isa::Memory;
using isa::Pipe;
using models::KernelType;
using testing::HasSubstr;

isa::Access Ub(uint64_t block) { return OnChip(Memory::kUb, block * 32, {32}); }

void Order(Pipe from, Pipe to) {
  core::SetFlag(from, to, 0);
  core::WaitFlag(from, to, 0);
}

class LongRun : public testing::Test {
 protected:
  isa::Access Gm(uint64_t block) const { return InGm(gm + block * 32, {32}); }
  void Write(uint64_t block) const { core::Issue(Transfer(Pipe::kMte3, Ub(0), Gm(block))); }
  void Read(uint64_t block) const { core::Issue(Transfer(Pipe::kMte2, Gm(block), Ub(1))); }
  void Raise(uint64_t block) const {
    const int32_t one = 1;
    core::Store(Gm(block).at, &one, sizeof(one), core::Route::kUncached);
  }
  void Await(uint64_t block) const {
    AtLine(99);
    for (int32_t value = 0; value == 0;) {
      core::DeclarePolling();
      core::Load(Gm(block).at, &value, sizeof(value), core::Route::kUncached);
      core::Stall(2000);
    }
    AtLine(1);
  }
  std::string Findings(const std::function<void()>& body, uint32_t blocks = 1) {
    device.findings() = {};
    return Summarize(device.FindingsOf(KernelType::kVector, body, blocks));
  }

  static constexpr uint64_t kBlocks = 50000;
  TestDevice device{k2201, {}, {.cycle_budget = 1e9}};
  std::byte* gm = device.Upload(std::vector<std::byte>(kBlocks * 32));
};

TEST_F(LongRun, AnOnChipWriteOutlivesAnyNumberOfOthers) {
  for (const bool barriers : {false, true}) {
    const auto findings = [&](uint64_t read) {
      return Findings([&] {
        core::Issue(Transfer(Pipe::kMte2, Gm(0), Ub(0)));
        for (uint64_t i = 0; i < 5000; ++i) {
          core::Issue(Transfer(Pipe::kMte2, Gm(0), Ub(2 + i * 37 % 5000)));
          if (barriers) core::Barrier(Pipe::kMte2);
        }
        core::Stall(1e7);
        core::Issue(Transfer(Pipe::kMte3, Ub(read), Gm(2)));
      });
    };
    EXPECT_THAT(findings(0), HasSubstr("UB [0x0, 0x20)"));
    EXPECT_EQ(findings(1), "");
  }
}

TEST_F(LongRun, AFlagThatIsRaisedAgainSaysNothingNew) {
  const auto findings = [&](uint64_t flag, uint64_t read) {
    return Findings(
        [&] {
          if (core::Block().block == 0) {
            for (uint64_t step = 0; step < 2; ++step) {
              Write(step);
              core::BarrierAll();
              Raise(flag);
            }
            return;
          }
          core::Stall(1e6);
          Await(flag);
          Read(read);
        },
        2);
  };
  EXPECT_EQ(findings(10, 0), "");
  EXPECT_THAT(findings(11, 1), HasSubstr("read after write"));
  // The first launch has left this one raised.
  EXPECT_THAT(findings(10, 0), HasSubstr("read after write"));
}

TEST_F(LongRun, AWriteToGmOutlivesAnyNumberOfOthers) {
  const auto findings = [&](uint64_t read) {
    return Findings(
        [&] {
          if (core::Block().block == 0) {
            for (uint64_t block = kBlocks - 2; block > 0; --block) Write(block);
          } else {
            core::Stall(1e8);
            Read(read);
          }
        },
        2);
  };
  EXPECT_THAT(findings(kBlocks - 2), HasSubstr("error race: read after write"));
  EXPECT_EQ(findings(kBlocks - 1), "");
}

TEST_F(LongRun, ACheckerWithoutRoomSaysSo) {
  models::GlobalMemory memory(1 << 20);
  const uint64_t end = memory.Allocate(1 << 16).range.end;
  sim::CheckerMemory shared;
  shared.gm_limits.runs = 16;
  models::Findings findings;
  sim::Checker checker(device.platform(), memory, shared, findings);
  checker.OnLaunchBegin({}, 1);
  checker.OnBlockBegin(1, {}, 0);
  for (uint64_t i = 1; i <= 100; ++i) {
    isa::Description store;
    store.Write("a value", {.address = end - 64 * (1 + i % 90), .bypass_l2 = true}, {4});
    checker.OnEvent({.kind = models::EventKind::kScalarAccess,
                     .core = 1,
                     .sequence = i,
                     .description = &store});
  }
  checker.OnLaunchEnd(0, true);
  EXPECT_THAT(Summarize(findings.all()),
              HasSubstr("warning incomplete: the checker could not keep"));
}

TEST_F(LongRun, APollLearnsWhatItsWriterKnewLongAgoAndNoMore) {
  const auto findings = [&](uint64_t read) {
    return Findings(
        [&] {
          AtLine(1);
          if (core::Block().block == 1) {
            core::Stall(1e8);
            Await(0);
            return Read(read);
          }
          Write(1);
          core::BarrierAll();
          Raise(0);
          for (uint64_t block = 2; block < 10000; ++block) {
            Write(block);
            core::BarrierAll();
          }
        },
        2);
  };
  EXPECT_EQ(findings(1), "");
  EXPECT_THAT(findings(2), HasSubstr("error race"));
}

TEST_F(LongRun, AFlagThatMayOvertakeItsDataOrdersOnlyItself) {
  const auto findings = [&](bool barrier, uint64_t read) {
    return Findings(
        [&] {
          AtLine(1);
          if (core::Block().block == 1) {
            core::Stall(1e5);
            Await(0);
            return Read(read);
          }
          const std::array<int32_t, 8> ones{1};
          core::Store(Ub(0).at, ones.data(), sizeof(ones));
          core::BarrierAll();
          Write(1);
          if (barrier) core::Barrier(Pipe::kMte3);
          Write(0);
        },
        2);
  };
  EXPECT_EQ(findings(true, 1), "");
  EXPECT_EQ(findings(false, 0), "");
  EXPECT_THAT(findings(false, 1), HasSubstr("error race"));
}

TEST_F(LongRun, BlocksOnOneCoreAreOrderedOnlyByWhatTheyPoll) {
  const auto findings = [&](bool chained) {
    return Findings(
        [&] {
          const uint32_t block = core::Block().block;
          AtLine(1);
          if (chained && block > 0) Await(1000 + block - 1);
          if (block >= 48) Read(block - 48);
          if (chained || block < 48) Write(block);
          core::BarrierAll();
          Raise(1000 + block);
        },
        chained ? 150 : 49);
  };
  EXPECT_EQ(findings(true), "");
  EXPECT_THAT(findings(false), HasSubstr("share the core only by chance"));
}

TEST_F(LongRun, AStaleLineIsKnownAfterManyFills) {
  EXPECT_THAT(Findings([&] {
                int32_t value = 0;
                core::Load(Gm(0).at, &value, sizeof(value));
                Write(0);
                core::BarrierAll();
                for (uint64_t line = 1; line < 9000; ++line) {
                  core::Load(Gm(2 * line).at, &value, sizeof(value));
                  core::FlushCacheLine(Gm(2 * line).begin());
                }
                core::Load(Gm(0).at, &value, sizeof(value));
              }),
              HasSubstr("a cache line that may be older"));
}

TEST_F(LongRun, APipeThatLagsKeepsWhatTheScalarUnitKnew) {
  EXPECT_EQ(Findings([&] {
              Read(0);
              Order(Pipe::kMte2, Pipe::kScalar);
              core::WaitFlag(Pipe::kVector, Pipe::kMte3, 1);
              Order(Pipe::kVector, Pipe::kScalar);
              core::Issue(Transfer(Pipe::kMte3, Ub(1), Gm(0)));
              for (int i = 0; i < 3000; ++i) Order(Pipe::kVector, Pipe::kScalar);
              core::SetFlag(Pipe::kVector, Pipe::kMte3, 1);
            }),
            "");
}

TEST_F(LongRun, ALoopThatWaitsForItsOwnResultIsNoHungPoll) {
  const auto findings = [&](bool computes) {
    return Findings([&] {
      AtLine(1);
      Read(0);
      for (int32_t value = 0, trips = 0; trips < 1000; ++trips) {
        core::BarrierAll();
        core::DeclarePolling();
        core::Load(Ub(1).at, &value, sizeof(value));
        if (computes)
          core::Issue(
              Probe{.source = Ub(1), .target = Ub(2), .work = isa::VectorWork{.repeats = 1}});
        core::Stall(3e4);
      }
    });
  };
  EXPECT_EQ(findings(true), "");
  EXPECT_THAT(findings(false), HasSubstr("endless poll"));
}

TEST_F(LongRun, APollHangsOnlyOnceNoCoreWorks) {
  const auto findings = [&](uint64_t raised) {
    return Findings(
        [&] {
          if (core::Block().block == 1) return Await(raised == 0 ? 0 : 2);
          for (int i = 0; i < 1000; ++i) core::Stall(3e4);
          Raise(raised);
        },
        2);
  };
  EXPECT_EQ(findings(0), "");
  EXPECT_THAT(findings(1), HasSubstr("error deadlock: endless poll"));
}

}  // namespace
}  // namespace aicsim::test
