// The checker against the naive oracle, on seeded random programs with random synchronisation.
#include <gtest/gtest.h>

#include <random>

#include "sim/checker/undefined_bytes.h"
#include "tests/sim/checker/naive_races.h"
#include "tests/support/test_device.h"

namespace aicsim::test {
namespace {

using isa::Memory;
using isa::Pipe;

constexpr uint64_t kGmBytes = 1 << 16;
constexpr uint32_t kFewIterations = 5;

// A loop body that all cores run, each on bytes that depend on its block and the iteration.
class RandomProgram {
 public:
  RandomProgram(uint32_t seed, bool cube, std::byte* gm, uint32_t iterations, bool meets_others)
      : random_(seed),
        iterations_(iterations),
        meets_others_(meets_others),
        pipes_{Pipe::kMte2, cube ? Pipe::kMte1 : Pipe::kVector, Pipe::kMte3},
        buffer_(cube ? Memory::kL1 : Memory::kUb) {
    const uint32_t sync_percent = 55 + Below(40);
    for (uint32_t line = 1, lines = 4 + Below(14); line <= lines; ++line) {
      steps_.emplace_back([line](uint32_t) { AtLine(line); });
      steps_.push_back(Below(100) < sync_percent ? Sync() : Instruction(gm));
    }
    before_ = {[](uint32_t) { AtLine(30); }, Instruction(gm)};
    after_ = {[](uint32_t) { AtLine(31); }, Instruction(gm)};
  }

  void operator()() const {
    const bool is_long = iterations_ > kFewIterations;
    if (is_long) Run(before_, 0);
    for (uint32_t iteration = 0; iteration < iterations_; ++iteration) Run(steps_, iteration);
    if (is_long) Run(after_, 0);
  }

 private:
  using Step = std::function<void(uint32_t iteration)>;

  static void Run(const std::vector<Step>& steps, uint32_t iteration) {
    for (const Step& step : steps) step(iteration);
  }

  uint32_t Below(uint32_t limit) { return static_cast<uint32_t>(random_() % limit); }

  Step Sync() {
    const Pipe from = pipes_[Below(3)];
    const Pipe to = Below(5) == 0 ? Pipe::kScalar : pipes_[Below(3)];
    switch (Below(8)) {
      case 0:
        return [](uint32_t) { core::BarrierAll(); };
      case 1:
        if (!meets_others_) return [](uint32_t) {};
        return [from, mode = static_cast<int>(Below(2))](uint32_t) {
          core::CrossCoreSetFlag(mode, from, mode);
          core::CrossCoreWaitFlag(mode, from, mode);
        };
      default:
        return [from, to](uint32_t) {
          core::SetFlag(from, to, 0);
          core::WaitFlag(from, to, 0);
        };
    }
  }

  Step Instruction(std::byte* gm) {
    const Pipe pipe = pipes_[Below(3)];
    const auto bursts = [&] {
      return isa::Bursts{160, 1 + Below(3), uint64_t{160} * (1 + Below(4))};
    };
    const isa::Access near = OnChip(buffer_, uint64_t{160} * Below(40), bursts());
    if (pipe == Pipe::kMte1) return LoadLoop(near);
    isa::Access far = pipe == Pipe::kVector
                          ? OnChip(Memory::kUb, uint64_t{160} * Below(40), bursts())
                          : InGm(gm + size_t{160} * Below(100), bursts());
    if (pipe == Pipe::kMte3 && Below(4) == 0) far.kind = isa::AccessKind::kAtomic;
    const uint64_t block_step = pipe == Pipe::kVector ? 0 : uint64_t{160} * Below(60);
    const uint64_t step = uint64_t{160} * Below(8);
    const uint32_t slots = 1 + Below(5);
    return [=](uint32_t iteration) {
      isa::Access a = near;
      isa::Access b = far;
      a.at.address += iteration % slots * step;
      b.at.address += iteration % slots * step + core::Block().block % 4 * block_step;
      core::Issue(pipe == Pipe::kMte2 ? Transfer(pipe, b, a) : Transfer(pipe, a, b));
    };
  }

  // Mostly at even steps, which the checker judges as one instruction.
  Step LoadLoop(const isa::Access& first) {
    std::vector<uint64_t> offsets(1 + Below(5));
    const uint64_t step = uint64_t{160} * Below(6);
    for (size_t i = 0; i < offsets.size(); ++i)
      offsets[i] = Below(6) == 0 ? uint64_t{160} * Below(20) : i * step;
    return [=](uint32_t) {
      for (const uint64_t offset : offsets) {
        core::Issue(Transfer(Pipe::kMte1, OnChip(Memory::kL1, first.begin() + offset, first.bursts),
                             OnChip(Memory::kL0a, offset, first.bursts)));
      }
    };
  }

  std::mt19937 random_;
  uint32_t iterations_;
  bool meets_others_;
  std::vector<Step> before_;
  std::vector<Step> after_;
  Pipe pipes_[3];
  Memory buffer_;
  std::vector<Step> steps_;
};

TEST(Checker, FindsARaceExactlyWhenTheOracleDoes) {
  TestDevice device;
  EventLog log;
  device.AddObserver(log);
  std::byte* gm = device.Upload(std::vector<std::byte>(kGmBytes));
  int racy = 0;
  constexpr int kPrograms = 3000;
  for (uint32_t seed = 0; seed < kPrograms; ++seed) {
    device.findings() = {};
    const bool auto_sync = seed % 2 == 0;
    const bool cube = seed >= kPrograms / 2;
    models::Kernel kernel{
        .type = cube ? models::KernelType::kMixCube : models::KernelType::kMixVector,
        .auto_sync = auto_sync};
    // Some run long, and some have more blocks than there are cores.
    const bool crowded = seed % 50 == 7;
    const uint32_t iterations = crowded ? 1 : seed % 20 < 2 ? 40 : kFewIterations;
    (cube ? kernel.cube : kernel.vector) = {RandomProgram(seed, cube, gm, iterations, !crowded)};
    device.Launch(kernel, crowded ? 50 : 1 + seed % 4);
    const std::set<SitePair> expected = NaiveRaces(log, auto_sync);
    const std::vector<models::Finding>& found = device.findings().all();
    ASSERT_EQ(found.empty(), expected.empty()) << "seed " << seed << "\n" << Summarize(found);
    for (const models::Finding& finding : found) {
      ASSERT_TRUE(expected.contains(
          std::minmax(finding.locations.at(0).site, finding.locations.at(1).site)))
          << "seed " << seed << ": " << finding.message;
    }
    racy += static_cast<int>(!found.empty());
  }
  EXPECT_GT(racy, kPrograms / 5);
  EXPECT_LT(racy, kPrograms * 4 / 5);
}

// A cube core fills two slots in GM in turn, and its vector cores empty them, for longer than any
// ring of records. Each step of the protocol is left out at one trip only.
TEST(Checker, AgreesWithTheOracleOnAMixPipelineThatMissesOneStep) {
  constexpr int kTrips = 60;
  constexpr int kSteps = 6;
  TestDevice device;
  EventLog log;
  device.AddObserver(log);
  std::byte* gm = device.Upload(std::vector<std::byte>(kGmBytes));
  int racy = 0;
  for (int mutation = -1; mutation < 3 * kSteps; ++mutation) {
    const auto keeps = [=](int step, int trip) {
      return mutation % kSteps != step || trip != 2 + mutation / kSteps * (kTrips - 3) / 2;
    };
    const auto order = [](bool kept, Pipe from, Pipe to) {
      if (!kept) return;
      core::SetFlag(from, to, 0);
      core::WaitFlag(from, to, 0);
    };
    const auto slot = [&](int trip) {
      return InGm(gm + size_t{256} * (core::Block().block * 2 + trip % 2), {256});
    };
    const auto cube = [&] {
      for (int trip = 0; trip < kTrips; ++trip) {
        AtLine(1);
        if (trip >= 2 && keeps(0, trip)) core::CrossCoreWaitFlag(2, Pipe::kScalar, 1);
        core::Issue(Transfer(Pipe::kMte3, OnChip(Memory::kL1, 0, {256}), slot(trip)));
        core::CrossCoreSetFlag(2, keeps(1, trip) ? Pipe::kMte3 : Pipe::kMte1, 0);
        if (trip >= 2 && !keeps(0, trip)) core::CrossCoreWaitFlag(2, Pipe::kScalar, 1);
      }
      for (int left = 0; left < 2; ++left) core::CrossCoreWaitFlag(2, Pipe::kScalar, 1);
    };
    const auto vector = [&] {
      const isa::Access in = OnChip(Memory::kUb, 0, {256});
      for (int trip = 0; trip < kTrips; ++trip) {
        AtLine(2);
        if (keeps(2, trip)) core::CrossCoreWaitFlag(2, Pipe::kScalar, 0);
        core::Issue(Transfer(Pipe::kMte2, slot(trip), in));
        if (!keeps(2, trip)) core::CrossCoreWaitFlag(2, Pipe::kScalar, 0);
        core::CrossCoreSetFlag(2, keeps(3, trip) ? Pipe::kMte2 : Pipe::kMte3, 1);
        order(keeps(4, trip), Pipe::kMte2, Pipe::kVector);
        AtLine(3);
        core::Issue(
            Transfer(Pipe::kVector, in, OnChip(Memory::kUb, uint64_t{256} * (1 + trip), {256})));
        order(keeps(5, trip), Pipe::kVector, Pipe::kMte2);
      }
    };
    device.findings() = {};
    device.Launch({.type = models::KernelType::kMix1To2, .cube = {cube}, .vector = {vector}}, 2);
    std::set<SitePair> found;
    for (const models::Finding& finding : device.findings().all())
      found.insert(std::minmax(finding.locations.at(0).site, finding.locations.at(1).site));
    EXPECT_EQ(found, NaiveRaces(log, true)) << "mutation " << mutation;
    EXPECT_TRUE(mutation >= 0 || found.empty());
    racy += static_cast<int>(!found.empty());
  }
  EXPECT_GE(racy, 2 * kSteps);
}

TEST(UndefinedBytes, AgreesWithOneFlagPerByte) {
  std::mt19937 random(3);
  sim::UndefinedBytes bytes;
  std::vector<bool> expected(200);
  for (int step = 0; step < 3000; ++step) {
    const uint64_t begin = random() % 170;
    const isa::ByteRange range{begin, begin + 1 + random() % 30};
    ASSERT_EQ(bytes.Meets(range),
              std::count(expected.begin() + range.begin, expected.begin() + range.end, true) > 0);
    const bool mark = random() % 2 == 0;
    std::fill(expected.begin() + range.begin, expected.begin() + range.end, mark);
    bytes.Assign({range, static_cast<sim::OriginId>(random() % 2), mark ? UINT8_MAX : 0U});
    std::vector<bool> actual(200);
    bytes.ForEach({0, 200}, [&](const auto& piece) {
      std::fill(actual.begin() + piece.range.begin, actual.begin() + piece.range.end, true);
    });
    ASSERT_EQ(actual, expected) << step;
  }
}

}  // namespace
}  // namespace aicsim::test
