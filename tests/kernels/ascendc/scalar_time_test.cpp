// What the API's calls cost the scalar unit, against closed forms.
#include "tests/kernels/ascendc/fixture.h"
#include "tests/support/probe.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

constexpr double kTolerance = 1e-6;

class ScalarTime : public Kernel {
 protected:
  // Less the one operation of reading the time.
  template <class Work>
  double CyclesOf(const Work& work) const {
    const double start = core::Now();
    work();
    return core::Now() - start - timing.operation_cycles;
  }

  const models::ScalarTiming& timing = device.platform().scalar;
};

TEST_F(ScalarTime, LoadsFromUbInARowWaitOnce) {
  device.RunVector([&] {
    const LocalTensor<float> x(TPosition::VECCALC, 0, 8);
    const auto store_and_load_twice = [&] {
      x.SetValue(0, 1.0F);
      x.GetValue(0);
      x.GetValue(0);
    };
    for (int round = 0; round < 2; ++round) {
      EXPECT_NEAR(CyclesOf(store_and_load_twice),
                  timing.ub_load_cycles + 2 * timing.ub_access_cycles, kTolerance);
    }
  });
}

TEST_F(ScalarTime, OperationsGoOnUnderAStoreToUb) {
  constexpr int kStores = 100;
  for (const int operations : {0, 2, 40}) {
    device.RunVector([&] {
      const LocalTensor<float> x(TPosition::VECCALC, 0, 8);
      const double cycles = CyclesOf([&] {
        for (int i = 0; i <= kStores; ++i) {
          x.SetValue(0, 1.0F);
          core::SpendOperations(operations);
        }
      });
      const double own = timing.cache_access_cycles + operations * timing.operation_cycles;
      EXPECT_NEAR(cycles, own + kStores * std::max(own, timing.ub_access_cycles), kTolerance);
    });
  }
}

TEST_F(ScalarTime, EachLaunchFetchesItsTilingLineByLine) {
  struct Tiling {
    char bytes[256];
  };
  const char* argument = device.Upload(std::vector<char>(sizeof(Tiling)));
  const auto kernel = [&] {
    GET_TILING_DATA_WITH_STRUCT(Tiling, tiling, argument);
    static_cast<void>(tiling);
  };
  device.RunVector(kernel);
  EventLog log;
  device.AddObserver(log);
  device.RunVector(kernel);
  EXPECT_EQ(log.Of(models::EventKind::kCacheFill).size(), sizeof(Tiling) / timing.cache_line_bytes);
}

TEST_F(ScalarTime, ATPipeMissesOnItsTablesButWaitsForNoRecord) {
  const auto cycles = [](int latency, uint8_t buffers) {
    TestDevice chip(k2201, {"l2.latency_cycles=" + std::to_string(latency)});
    const auto kernel = [&] {
      TPipe pipe;
      TQue<TPosition::VECIN, 1> queue;
      pipe.InitBuffer(queue, buffers, 32);
    };
    return chip.RunVector(kernel).MeanBusy(isa::Pipe::kScalar);
  };
  EXPECT_NEAR(cycles(201, 4) - cycles(200, 4), 2, kTolerance);
  EXPECT_NEAR(cycles(201, 8) - cycles(200, 8), 2, kTolerance);
}

TEST_F(ScalarTime, MaskWritesHoldTheVectorPipeUnlessABarrierFollows) {
  EventLog log;
  device.AddObserver(log);
  device.RunVector([] {
    const auto fill = [](uint32_t address) {
      Duplicate(LocalTensor<float>(TPosition::VECCALC, address, 64), 1.0F, 64);
    };
    fill(0);
    fill(256);
    PipeBarrier<PIPE_V>();
    fill(512);
  });
  const auto fills = log.Of(models::EventKind::kInstruction);
  const models::VectorTiming& vector = device.platform().vector;
  const auto writes = [&](int fill) {
    return (fills[fill].cost.occupancy - vector.least_cycles) / vector.mask_cycles;
  };
  EXPECT_NEAR(writes(0), 2, kTolerance);
  EXPECT_NEAR(writes(1), 4, kTolerance);  // With those that reset the mask after the first.
  EXPECT_NEAR(writes(2), 2, kTolerance);
}

TEST_F(ScalarTime, ReadingTheSystemCounterTakesTime) {
  device.RunVector([&] {
    EXPECT_NEAR(CyclesOf(GetSystemCycle), timing.counter_cycles + timing.operation_cycles,
                kTolerance);
  });
}

}  // namespace
}  // namespace aicsim::test
