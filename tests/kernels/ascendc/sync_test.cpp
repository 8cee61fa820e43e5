// Flags in one core, barriers between cores, and the launch's indices.
#include <set>

#include "isa/registers.h"
#include "tests/kernels/ascendc/fixture.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

constexpr uint32_t kBlocks = 6;
constexpr uint32_t kSlot = 16;  // One cache line of words.

class Sync : public Kernel {
 protected:
  static void Dawdle(int64_t steps) { core::SpendOperations(5000 * steps); }

  // Through the pipes, so that only a barrier can order it against another core.
  void Publish(int64_t slot, int32_t value) const {
    Duplicate(ub, value, kSlot);
    ascendc::OrderPipes(HardEvent::V_MTE3);
    DataCopy(Global(slots)[slot * kSlot], ub, kSlot);
    ascendc::OrderPipes(HardEvent::MTE3_V);
  }
  int32_t Fetch(int64_t slot) const {
    ascendc::OrderPipes(HardEvent::MTE3_MTE2);
    DataCopy(ub, Global(slots)[slot * kSlot], kSlot);
    PipeBarrier<PIPE_ALL>();
    return ub.GetValue(0);
  }

  // Each vector core passes a value to its neighbour, three times over.
  void PassAround(KernelType type, const std::function<void()>& barrier) {
    device.Run(
        type,
        [&] {
          const bool on_vector = core::Target().core == isa::CoreKind::kVector;
          const int64_t cores = GetBlockNum() * GetTaskRatio();
          for (int round = 1; round <= 3; ++round) {
            Dawdle(GetBlockIdx());
            if (on_vector)
              Publish(GetBlockIdx(), static_cast<int32_t>(100 * round + GetBlockIdx()));
            barrier();
            const int64_t next = (GetBlockIdx() + 1) % cores;
            if (on_vector) {
              EXPECT_EQ(Fetch(next), 100 * round + next);
            }
            barrier();
          }
        },
        kBlocks);
  }

  LocalTensor<int32_t> ub{TPosition::VECCALC, 0, 256};
  int32_t* slots = device.Upload(std::vector<int32_t>(2 * kBlocks * kSlot));
  GlobalTensor<int32_t> workspace = Global(device.Upload(std::vector<int32_t>(1024)));
};

TEST_F(Sync, AFlagHoldsItsTargetUntilItsSourceIsDone) {
  const auto cycles_until = [&](const std::function<void()>& order) {
    double cycles = 0;
    device.RunVector([&] {
      const double start = core::Now();
      Duplicate(LocalTensor<float>(TPosition::VECCALC, 0, 16000), 1.0F, 16000);
      order();
      cycles = core::Now() - start;
    });
    return cycles;
  };
  constexpr double kRepeats = 250;
  EXPECT_LT(cycles_until([] { PipeBarrier<PIPE_V>(); }), kRepeats);
  EXPECT_GT(cycles_until([] { PipeBarrier<PIPE_ALL>(); }), kRepeats);
  EXPECT_GT(cycles_until([] {
              SetFlag<HardEvent::V_S>(EVENT_ID1);
              WaitFlag<HardEvent::V_S>(EVENT_ID1);
            }),
            kRepeats);
  EXPECT_GT(cycles_until([] {
              TQueSync<PIPE_V, PIPE_S> sync;
              sync.SetFlag(0);
              sync.WaitFlag(0);
            }),
            kRepeats);
}

TEST_F(Sync, IndicesFollowTheKernelType) {
  using Position = std::tuple<bool, int64_t, int64_t, int64_t>;
  std::multiset<Position> seen;
  device.Run(
      KernelType::kMix1To2,
      [&] {
        EXPECT_EQ(GetBlockNum(), 2);
        EXPECT_EQ(block_idx, GetBlockIdx() / GetTaskRatio());
        seen.emplace(core::Target().core == isa::CoreKind::kCube, GetBlockIdx(), GetSubBlockIdx(),
                     GetSubBlockNum());
      },
      2);
  EXPECT_EQ(seen, (std::multiset<Position>{{true, 0, 0, 1},
                                           {true, 1, 0, 1},
                                           {false, 0, 0, 2},
                                           {false, 1, 1, 2},
                                           {false, 2, 0, 2},
                                           {false, 3, 1, 2}}));
}

TEST_F(Sync, TheSystemCounterRunsAt50Megahertz) {
  device.RunVector([&] {
    const int64_t first = GetSystemCycle();
    const double start = core::Now();
    Dawdle(20);
    const int64_t ticks = GetSystemCycle() - first;
    EXPECT_NEAR(ticks, device.platform().Microseconds(core::Now() - start) * 50, 2);
  });
}

TEST_F(Sync, InitSocStateResetsMaskAndAtomics) {
  device.RunVector([] {
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(5);
    SetAtomicAdd<float>();
    InitSocState();
    EXPECT_FALSE(core::Registers().vector.counter_mode);
    EXPECT_EQ(core::Registers().vector.mask[0], UINT64_MAX);
    EXPECT_EQ(core::Registers().transfer.atomic.op, isa::AtomicOp::kNone);
  });
}

TEST_F(Sync, TheUserWorkspaceFollowsTheSystems) {
  auto* start = reinterpret_cast<uint8_t*>(slots);
  device.RunVector([&] {
    EXPECT_EQ(GetUserWorkspace(start) - start, 16 << 20);
    EXPECT_EQ(GetSysWorkSpacePtr(), start);
  });
}

TEST_F(Sync, HardwareSyncAllHoldsEveryCore) {
  PassAround(KernelType::kMixVector, [] { SyncAll(); });
  PassAround(KernelType::kMix1To2, [] { SyncAll<false>(); });
}

TEST_F(Sync, SoftwareSyncAllHoldsEveryCore) {
  PassAround(KernelType::kVector, [&] { SyncAll(workspace, ub); });
  PassAround(KernelType::kMix1To2, [&] { SyncAll<false>(workspace[512], ub); });
}

TEST_F(Sync, EachCoreMayClearTheWorkspaceOfItsFirstSoftwareSyncAll) {
  const GlobalTensor<int32_t> dirty = Global(device.Upload(std::vector<int32_t>(1024, 77)));
  const auto findings = device.FindingsOf(
      KernelType::kVector,
      [&] {
        Dawdle(GetBlockIdx());
        Duplicate(ub, 0, kBlocks * 8);
        ascendc::OrderPipes(HardEvent::V_MTE3);
        DataCopy(dirty, ub, kBlocks * 8);
        PipeBarrier<PIPE_ALL>();
        Publish(GetBlockIdx(), 5);
        SyncAll(dirty, ub);
        EXPECT_EQ(Fetch(kBlocks - 1), 5);
        SyncAll(dirty, ub);
      },
      kBlocks);
  EXPECT_THAT(Summarize(findings), testing::Not(HasSubstr("error")));
}

TEST_F(Sync, GroupBarrierHoldsWaitersUntilAllArrive) {
  auto* memory = reinterpret_cast<uint8_t*>(workspace.GetPhyAddr(0));
  device.RunVector(
      [&] {
        GroupBarrier<PipeMode::MTE3_MODE> barrier(memory, 2, 4);
        EXPECT_EQ(barrier.GetWorkspaceLen(), 4 * 512);
        const auto block = static_cast<uint32_t>(GetBlockIdx());
        for (int round = 0; round < 3; ++round) {
          if (block < 2) {
            Dawdle(1 + block);
            Publish(2 * round + block, round + 1);
            barrier.Arrive(block);
          } else {
            barrier.Wait(block - 2);
            EXPECT_EQ(Fetch(2 * round + 1), round + 1);
          }
        }
      },
      kBlocks);
}

TEST_F(Sync, IbWaitFollowsIbSet) {
  device.RunVector(
      [&] {
        for (int event = 0; event < 3; ++event) {
          if (GetBlockIdx() == 1) {
            Dawdle(1);
            Publish(event, 42 + event);
            IBSet(workspace, ub, 1, event % 2);
          } else {
            IBWait(workspace, ub, 1, event % 2);
            EXPECT_EQ(Fetch(event), 42 + event);
          }
        }
      },
      2);
  EXPECT_THAT(Findings([&] { IBSet(workspace, ub, 1, 0); }),
              HasSubstr("blockIdx is 1, outside 0..0"));
}

TEST_F(Sync, OrderedSectionsRunInBlockOrder) {
  std::vector<int64_t> order;
  workspace =
      Global(static_cast<int32_t*>(device.Allocate(kBlocks * 32)));  // It need not be cleared.
  device.RunVector(
      [&] {
        InitDetermineComputeWorkspace(workspace, ub);
        for (int round = 0; round < 2; ++round) {
          Dawdle(kBlocks - GetBlockIdx());
          WaitPreBlock(workspace, ub);
          order.push_back(round * GetBlockNum() + GetBlockIdx());
          Publish(0, Fetch(0) + 1);
          NotifyNextBlock(workspace, ub);
        }
      },
      kBlocks);
  EXPECT_EQ(order, Ascending<int64_t>(2 * kBlocks));
  EXPECT_EQ(slots[0], 2 * kBlocks);
}

TEST_F(Sync, ACrossCoreFlagReleasesBothVectorCores) {
  double set_at = 0;
  device.Run(KernelType::kMix1To2, [&] {
    if (core::Target().core == isa::CoreKind::kCube) {
      Dawdle(2);
      set_at = core::Now();
      CrossCoreSetFlag<2, PIPE_FIX>(5);
    } else {
      CrossCoreWaitFlag(5);
      EXPECT_GT(set_at, 0);
      EXPECT_GT(core::Now(), set_at);
    }
  });
}

TEST_F(Sync, TheDataCacheHoldsAStoreUntilItIsFlushed) {
  device.RunVector([&] {
    const auto words = Global(slots);
    words.SetValue(0, 7);
    words.SetValue(kSlot, 8);
    EXPECT_EQ(slots[0], 0);
    DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_OUT>(words);
    EXPECT_EQ(ReadGmByPassDCache(slots), 7);
    EXPECT_EQ(slots[kSlot], 0);
    DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE>(words);
    EXPECT_EQ(ReadGmByPassDCache(slots + kSlot), 8);
    WriteGmByPassDCache(slots + 1, 9);
    EXPECT_EQ(slots[1], 9);
  });
}

TEST_F(Sync, ScalarAtomicsAreRefusedOn2201) {
  EXPECT_THAT(Findings([&] { AtomicAdd(slots, 1); }), HasSubstr("error unsupported: AtomicAdd"));
}

TEST(Sync3510, ScalarAtomicsReturnTheOldValue) {
  TestDevice device(k3510);
  int32_t* words = device.Upload<int32_t>({0, 0, 99, 5});
  std::set<int32_t> tickets;
  device.RunVector(
      [&] {
        const auto block = static_cast<int32_t>(GetBlockIdx());
        tickets.insert(AtomicAdd(words, 2));
        AtomicMax(words + 1, block);
        AtomicMin(words + 2, block + 3);
        if (block != 0) return;
        EXPECT_EQ(AtomicCas(words + 3, 4, 1), 5);
        EXPECT_EQ(AtomicCas(words + 3, 5, 6), 5);
        EXPECT_EQ(AtomicExch(words + 3, 7), 6);
      },
      3);
  EXPECT_EQ(tickets, (std::set<int32_t>{0, 2, 4}));
  EXPECT_EQ(device.Download(words, 4), (std::vector<int32_t>{6, 2, 3, 7}));
}

TEST(Sync3510, AMutexOrdersTwoPipes) {
  TestDevice device(k3510);
  float* data = device.Upload(std::vector<float>(64));
  device.RunVector([&] {
    const LocalTensor<float> ub(TPosition::VECCALC, 0, 64);
    ReleaseMutexID(AllocMutexID());
    EXPECT_EQ(AllocMutexID(), 0);
    const MutexID id = AllocMutexID();
    EXPECT_EQ(id, 1);
    Mutex::Lock<PIPE_V>(id);
    Duplicate(ub, 3.0F, 64);
    Mutex::Unlock<PIPE_V>(id);
    Mutex::Lock<PIPE_MTE3>(id);
    DataCopy(Global(data), ub, 64);
    Mutex::Unlock<PIPE_MTE3>(id);
  });
  EXPECT_EQ(data[63], 3);
}

}  // namespace
}  // namespace aicsim::test
