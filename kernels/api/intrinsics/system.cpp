#include "kernels/api/intrinsics/system.h"

#include <cstring>

#include "kernels/api/ascendc/control_register.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/system.h"
#include "models/core/scalar.h"

namespace aicsim::intrinsics {
namespace {

using ascendc::Stop;
using isa::FaultKind;

// Registers that no instruction of a pipe samples.
struct ScalarRegisters {
  uint64_t flag_address = 0;  // The simulated flag hardware needs none.
  uint64_t store_atomic = ATOMIC_NONE;
};

ScalarRegisters& Reach() {
  core::SpendOperations(1);
  return core::BlockState<ScalarRegisters>();
}

// `Wide` is what the sum is computed in.
template <class T, class Wide>
void AddTo(uint64_t address, const void* value, size_t bytes) {
  if (bytes != sizeof(T)) {
    Stop(FaultKind::kParameter, "",
         "st_atomic stores {} B, but set_st_atomic_cfg chose a type of {} B", bytes, sizeof(T));
  }
  T addend;
  std::memcpy(&addend, value, sizeof(T));
  core::AtomicUpdate(
      {.address = address}, sizeof(T),
      [](void* held, void* added) {
        T& sum = *static_cast<T*>(held);
        sum = static_cast<T>(static_cast<Wide>(sum) + static_cast<Wide>(*static_cast<T*>(added)));
      },
      &addend);
}

}  // namespace

int64_t ReadControl() {
  core::SpendOperations(1);
  return static_cast<int64_t>(ascendc::ControlWord(core::Registers()));
}

void WriteControl(uint64_t word) { ascendc::SetControlWord(core::WriteRegisters(), word); }

// The cube cores come first, and then the vector cores in pairs.
int64_t CoreNumber() {
  core::SpendOperations(1);
  const models::CoreId id = models::Scalar::Running()->core();
  const int64_t group = models::GroupOf(id);
  if (models::KindOf(id) == isa::CoreKind::kCube) return group;
  return core::Platform().cube_cores + id - group - 1;
}

int64_t SystemCounter() { return AscendC::GetSystemCycle(); }

void AwaitScalarStores() {
  models::Scalar::Running()->IssueSync(models::EventKind::kBarrier, isa::Pipe::kScalar, {});
}

void SetFlagAddress(uint64_t address) { Reach().flag_address = address; }
int64_t FlagAddress() { return static_cast<int64_t>(Reach().flag_address); }

void SetStoreAtomic(uint64_t config) {
  if (config > ATOMIC_BF16) {
    Stop(FaultKind::kParameter, "", "set_st_atomic_cfg: {:#x} is not ATOMIC_SUM of a known type",
         config);
  }
  Reach().store_atomic = config;
}

int64_t StoreAtomic() { return static_cast<int64_t>(Reach().store_atomic); }

void StoreAtomically(uint64_t address, const void* value, size_t bytes) {
  switch (core::BlockState<ScalarRegisters>().store_atomic) {
    case ATOMIC_F32:
      return AddTo<float, float>(address, value, bytes);
    case ATOMIC_F16:
      return AddTo<half, float>(address, value, bytes);
    case ATOMIC_BF16:
      return AddTo<bfloat16_t, float>(address, value, bytes);
    case ATOMIC_S8:
      return AddTo<int8_t, int64_t>(address, value, bytes);
    case ATOMIC_S16:
      return AddTo<int16_t, int64_t>(address, value, bytes);
    case ATOMIC_S32:
      return AddTo<int32_t, int64_t>(address, value, bytes);
    default:
      return core::Store({.address = address}, value, bytes, core::Route::kPointer);
  }
}

}  // namespace aicsim::intrinsics
