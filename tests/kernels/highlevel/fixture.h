// Runs each test on both architectures, with the least and with the greatest temporary space that
// the host's query gives.
#pragma once

#include <tuple>

#include "kernels/api/highlevel/api.h"
#include "sim/runtime/session.h"
#include "tests/kernels/vector/ub_bench.h"
#include "tiling/tiling_api.h"

namespace aicsim::test {

class HighLevel : public testing::TestWithParam<std::tuple<const char*, bool>> {
 protected:
  // After a query has set `most` and `least`.
  AscendC::LocalTensor<uint8_t> Space() const {
    return SpaceOf(std::get<1>(GetParam()) ? std::max(least, std::min(most, kAreaBytes)) : least);
  }
  static AscendC::LocalTensor<uint8_t> SpaceOf(uint32_t bytes) {
    return {AscendC::TPosition::VECCALC, (kAreas - 1) * kAreaBytes, bytes};
  }

  bool memory_based() const { return aicsim::ascendc::vector::HostUnit().memory_based(); }

  // A few units in the last place of the type.
  static Real Tolerance(ElementType type) { return type == ElementType::kF32 ? 4e-6 : 1.5e-3; }
  void ExpectNear(Area area, size_t index, Real expected, Real scale = 1) {
    ASSERT_NEAR(ub.Get(area, index), expected,
                Tolerance(area.type) * std::max(scale, std::abs(expected)))
        << "element " << index;
  }

  // The host's queries answer for the session's platform.
  sim::Session session{sim::SessionOptions{.platform = std::get<0>(GetParam()), .quiet = true}};
  UbBench ub{std::get<0>(GetParam())};
  const platform_ascendc::PlatformAscendC& platform =
      *platform_ascendc::PlatformAscendCManager::GetInstance(std::get<0>(GetParam()));
  uint32_t most = 0;
  uint32_t least = 0;
};

}  // namespace aicsim::test
