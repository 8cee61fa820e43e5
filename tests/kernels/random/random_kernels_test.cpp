// Random legal kernels give what a plain interpreter gives, however the host runs them.
#include <algorithm>
#include <cmath>
#include <map>

#include "kernels/api/ascendc/cube/api.h"
#include "kernels/api/ascendc/vector/api.h"
#include "tests/isa/simd/each_target.h"
#include "tests/kernels/random/random_kernel.h"
#include "tests/kernels/transfer/support.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using isa::Pipe;
using enum TPosition;

// Runs one core's steps, with a flag or barrier only where two of them share a tile.
class CoreRunner {
 public:
  explicit CoreRunner(float* gm) : gm_(gm) {}

  void Run(const Step& step) {
    const bool cube = ascendc::OnCubeCore();
    if (step.kind == Step::kLoad) return cube ? LoadL1(step) : LoadUb(step);
    if (step.kind != Step::kStore && step.kind != Step::kStoreAdding)
      return cube ? Multiply(step) : Compute(step);
    if (step.kind == Step::kStoreAdding) SetAtomicAdd<float>();
    if (cube) {
      Fixpipe(Write(Pipe::kFixpipe, step.to), Read(Pipe::kFixpipe, CO1, step.a),
              {kSide, kSide, kSide, kSide, false});
    } else {
      DataCopy(Write(Pipe::kMte3, step.to), Read(Pipe::kMte3, VECIN, step.a), kTile);
    }
    SetAtomicNone();
  }

 private:
  struct Users {
    std::vector<Pipe> readers;
    std::vector<Pipe> writer;
  };

  void Order(Pipe pipe, TPosition position, int index, bool writes) {
    Users& users = users_[{position, index}];
    std::vector<Pipe> earlier = users.writer;
    if (writes) earlier.insert(earlier.end(), users.readers.begin(), users.readers.end());
    for (const Pipe other : earlier) {
      if (other == Pipe::kScalar && pipe == Pipe::kScalar) continue;
      core::SetFlag(other, pipe, 0);
      core::WaitFlag(other, pipe, 0);
    }
    if (writes) users = {.writer = {pipe}};
    if (!writes && std::ranges::count(users.readers, pipe) == 0) users.readers.push_back(pipe);
  }

  LocalTensor<float> Use(Pipe pipe, TPosition position, int slot, bool writes) {
    Order(pipe, position, slot, writes);
    return Local<float>(position, slot * kTile * sizeof(float));
  }
  GlobalTensor<float> Use(Pipe pipe, int tile, bool writes) {
    Order(pipe, GM, tile, writes);
    return Global<float>(gm_ + ptrdiff_t{tile} * kTile);
  }
  LocalTensor<float> Read(Pipe pipe, TPosition at, int slot) { return Use(pipe, at, slot, false); }
  LocalTensor<float> Write(Pipe pipe, TPosition at, int slot) { return Use(pipe, at, slot, true); }
  GlobalTensor<float> Read(Pipe pipe, int tile) { return Use(pipe, tile, false); }
  GlobalTensor<float> Write(Pipe pipe, int tile) { return Use(pipe, tile, true); }

  void LoadUb(const Step& step) {
    DataCopy(Write(Pipe::kMte2, VECIN, step.to), Read(Pipe::kMte2, step.a), kTile);
  }

  void LoadL1(const Step& step) {
    DataCopy(Write(Pipe::kMte2, A1, step.to), Read(Pipe::kMte2, step.a),
             Nd2NzParams(1, kSide, kSide, 0, kSide, kSide, 1, 0));
  }

  void Compute(const Step& step) {
    const Pipe pipe = step.kind == Step::kMoveOne ? Pipe::kScalar : Pipe::kVector;
    const auto a = Read(pipe, VECIN, step.a);
    const auto b = Read(pipe, VECIN, step.b);
    const auto to = Write(pipe, VECIN, step.to);
    if (step.kind == Step::kAdd) Add(to, a, b, step.count);
    if (step.kind == Step::kSub) Sub(to, a, b, step.count);
    if (step.kind == Step::kMax) Max(to, a, b, step.count);
    if (step.kind == Step::kScale) Muls(to, a, step.scalar, step.count);
    if (step.kind == Step::kMoveOne) to.SetValue(step.count, a.GetValue(step.count));
    if (step.kind == Step::kMulClamped) {
      Mul(to, a, b, step.count);
      Mins(Write(pipe, VECIN, step.to), to, kBound, step.count);
      Maxs(Write(pipe, VECIN, step.to), to, -kBound, step.count);
    }
  }

  void Multiply(const Step& step) {
    constexpr int kFractal = 16 * 8;
    constexpr int kDown = kSide / 16;
    constexpr int kAcross = kSide / 8;
    const LoadData2DParams whole{0, kDown * kAcross, 1, 0, 0, false, 0};
    const auto a = Read(Pipe::kMte1, A1, step.a);
    const auto l0a = Write(Pipe::kMte1, A2, step.to);
    if (core::Target().arch == isa::Arch::k3510) {
      LoadData(l0a, a, whole);
    } else {
      for (int row = 0; row < kDown; ++row)
        LoadData(l0a[row * kAcross * kFractal], a[row * kFractal], {0, kAcross, kDown, 0, 0, 0, 0});
    }
    LoadData(Write(Pipe::kMte1, B2, step.to), Read(Pipe::kMte1, A1, step.b), whole);
    Mmad(Write(Pipe::kCube, CO1, step.to), Read(Pipe::kCube, A2, step.to),
         Read(Pipe::kCube, B2, step.to),
         {kSide, kSide, kSide, 0, false, step.kind == Step::kProduct});
  }

  float* gm_;
  std::map<std::pair<TPosition, int>, Users> users_;
};

void BarrierOverAllCores() {
  const auto wait = [](int mode, int id) {
    core::CrossCoreWaitFlag(mode, Pipe::kScalar, id);
    core::BarrierAll();
  };
  core::BarrierAll();
  if (ascendc::OnCubeCore()) {
    wait(2, 0);
    core::CrossCoreSetFlag(0, Pipe::kFixpipe, 1);
    wait(0, 1);
    core::CrossCoreSetFlag(2, Pipe::kFixpipe, 2);
  } else {
    core::CrossCoreSetFlag(2, Pipe::kMte3, 0);
    wait(2, 2);
  }
}

struct Outcome {
  std::vector<float> gm;
  double cycles;
};

Outcome Simulate(const RandomKernel& kernel, const char* platform, int threads) {
  TestDevice device(platform, {}, {.threads = threads});
  float* gm = device.Upload(kernel.gm);
  const auto body = [&] {
    const models::BlockPosition& block = core::Block();
    const size_t index = block.block * 3 + (ascendc::OnCubeCore() ? 0 : 1 + block.sub_block);
    for (const auto& phase : kernel.phases) {
      CoreRunner runner(gm);
      for (const Step& step : phase[index]) runner.Run(step);
      BarrierOverAllCores();
    }
  };
  const double cycles = device.Run(models::KernelType::kMix1To2, body, kGroups).cycles;
  return {TestDevice::Download(gm, kernel.gm.size()), cycles};
}

TEST(RandomKernels, AgreeWithASequentialInterpreterOnAnyThreadsAndSimdTarget) {
  for (uint32_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    const RandomKernel kernel(seed);
    const std::vector<float> expected = kernel.Interpret();
    ASSERT_NE(expected, kernel.gm);
    ASSERT_TRUE(std::ranges::all_of(expected, [](float value) { return std::isfinite(value); }));
    const char* platform = seed % 2 == 0 ? k2201 : k3510;
    const double cycles = Simulate(kernel, platform, 1).cycles;
    ForEachSimdTarget([&] {
      for (const int threads : {1, 2}) {
        const Outcome outcome = Simulate(kernel, platform, threads);
        ASSERT_TRUE(outcome.gm == expected) << threads << " threads";
        ASSERT_EQ(outcome.cycles, cycles);
      }
    });
  }
}

}  // namespace
}  // namespace aicsim::test
