#include "tests/kernels/random/random_kernel.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <span>

namespace aicsim::test {
namespace {

constexpr int kPhases = 3;
constexpr int kStepsPerPhase = 24;
constexpr int kOwnTiles = 2;

bool IsCube(int core) { return core % 3 == 0; }

std::vector<Step> RandomSteps(std::mt19937& random, bool cube, std::span<const int> own,
                              std::span<const int> shared) {
  const auto below = [&](size_t limit) { return static_cast<int>(random() % limit); };
  const auto slot = [&] { return below(kSlots); };
  const auto source = [&] {
    return below(4) == 0 ? own[below(own.size())] : shared[below(shared.size())];
  };
  std::vector<Step> steps;
  for (int to = 0; to < kSlots; ++to) steps.push_back({Step::kLoad, to, source()});
  for (int to = 0; cube && to < kSlots; ++to) steps.push_back({Step::kProduct, to, slot(), slot()});
  for (int i = 0; i < kStepsPerPhase; ++i) {
    const int choice = below(10);
    if (choice < 2) {
      steps.push_back({Step::kLoad, slot(), cube ? shared[below(shared.size())] : source()});
    } else if (choice < 5) {
      steps.push_back(
          {choice == 2 ? Step::kStoreAdding : Step::kStore, own[below(own.size())], slot()});
    } else {
      const int kind = cube ? Step::kProduct + below(2) : Step::kAdd + below(6);
      steps.push_back({static_cast<Step::Kind>(kind), slot(), slot(), slot(), 1 + below(kTile - 1),
                       static_cast<float>(below(1999) - 999) / 1000});
    }
  }
  return steps;
}

void Multiply(const Step& step, const float* a, const float* b, float* c) {
  for (int i = 0; i < kTile; ++i) {
    float sum = step.kind == Step::kAccumulate ? c[i] : 0;
    for (int k = 0; k < kSide; ++k)
      sum = std::fma(a[i / kSide * kSide + k], b[i % kSide * kSide + k], sum);
    c[i] = sum;
  }
}

float Combine(const Step& step, float a, float b) {
  switch (step.kind) {
    case Step::kAdd:
      return a + b;
    case Step::kSub:
      return a - b;
    case Step::kMulClamped:
      return std::clamp(a * b, -kBound, kBound);
    case Step::kMax:
      return std::max(a, b);
    default:
      return a * step.scalar;
  }
}

void InterpretCore(const std::vector<Step>& steps, bool cube, std::vector<float>& gm) {
  std::vector<float> slots(size_t{kSlots} * kTile);
  std::vector<float> l0c(slots.size());
  std::vector<float>& results = cube ? l0c : slots;
  const auto tile = [](std::vector<float>& memory, size_t index) { return &memory[index * kTile]; };
  for (const Step& step : steps) {
    if (step.kind == Step::kLoad) {
      std::copy_n(tile(gm, step.a), kTile, tile(slots, step.to));
    } else if (step.kind == Step::kStore) {
      std::copy_n(tile(results, step.a), kTile, tile(gm, step.to));
    } else if (step.kind == Step::kStoreAdding) {
      for (int i = 0; i < kTile; ++i) tile(gm, step.to)[i] += tile(results, step.a)[i];
    } else if (cube) {
      Multiply(step, tile(slots, step.a), tile(slots, step.b), tile(l0c, step.to));
    } else if (step.kind == Step::kMoveOne) {
      tile(slots, step.to)[step.count] = tile(slots, step.a)[step.count];
    } else {
      for (int i = 0; i < step.count; ++i)
        tile(slots, step.to)[i] = Combine(step, tile(slots, step.a)[i], tile(slots, step.b)[i]);
    }
  }
}

}  // namespace

RandomKernel::RandomKernel(uint32_t seed) : gm(size_t{kGmTiles} * kTile), phases(kPhases) {
  std::mt19937 random(seed);
  for (float& value : gm) value = std::uniform_real_distribution<float>(-0.25f, 0.25f)(random);
  std::vector<int> tiles(kGmTiles);
  std::iota(tiles.begin(), tiles.end(), 0);
  const std::span<const int> all = tiles;
  for (auto& phase : phases) {
    std::shuffle(tiles.begin(), tiles.end(), random);
    for (int core = 0; core < kCores; ++core) {
      phase.push_back(RandomSteps(random, IsCube(core), all.subspan(core * kOwnTiles, kOwnTiles),
                                  all.subspan(kCores * kOwnTiles)));
    }
  }
}

std::vector<float> RandomKernel::Interpret() const {
  std::vector<float> memory = gm;
  for (const auto& phase : phases) {
    for (int core = 0; core < kCores; ++core) InterpretCore(phase[core], IsCube(core), memory);
  }
  return memory;
}

}  // namespace aicsim::test
