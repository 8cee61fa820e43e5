#include "kernels/api/ascendc/sync.h"

#include "kernels/api/ascendc/fault.h"

namespace AscendC {
namespace {

using aicsim::ascendc::Stop;
using aicsim::isa::FaultKind;

// The other four are the vendor's libraries'.
constexpr int kUserMutexes = 28;

struct MutexIds {
  uint32_t taken = 0;
};

}  // namespace

MutexID AllocMutexID() {
  uint32_t& taken = aicsim::core::BlockState<MutexIds>().taken;
  const int id = __builtin_ctz(~taken);
  if (id >= kUserMutexes) {
    Stop(FaultKind::kFlag, "call ReleaseMutexID for those no longer in use",
         "AllocMutexID: all {} ids are taken", kUserMutexes);
  }
  taken |= 1U << id;
  return static_cast<MutexID>(id);
}

void ReleaseMutexID(MutexID id) {
  if (id >= kUserMutexes) {
    Stop(FaultKind::kFlag, "", "ReleaseMutexID: id {} is outside 0..{}", id, kUserMutexes - 1);
  }
  aicsim::core::BlockState<MutexIds>().taken &= ~(1U << id);
}

}  // namespace AscendC
