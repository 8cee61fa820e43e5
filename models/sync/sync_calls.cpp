#include "models/sync/sync_calls.h"

#include <fmt/core.h>

#include "isa/errors.h"
#include "models/core/scalar.h"

namespace aicsim::models {
namespace {

using isa::FaultKind;

const isa::Capabilities& Has(const Scalar& scalar) { return CapabilitiesOf(scalar.target().arch); }

bool AdmitsFlag(const Scalar& scalar, const char* call, isa::Pipe from, isa::Pipe to, int id) {
  if (!scalar.Has(from) || !scalar.Has(to)) return false;
  const int64_t ids =
      std::min<int64_t>(scalar.environment().platform.sync.flag_ids, Flags::kAutoSyncId);
  if (id < 0 || id >= ids) {
    throw KernelFault(FaultKind::kFlag,
                      fmt::format("{}<{}>: event id {} is outside the range 0 to {}", call,
                                  EventName({from, to}), id, ids - 1));
  }
  return true;
}

}  // namespace

// A flag from a pipe to itself is a barrier, and its wait is empty.
void SetFlag(Scalar& scalar, isa::Pipe from, isa::Pipe to, int id) {
  if (!AdmitsFlag(scalar, "SetFlag", from, to, id)) return;
  if (from == to) return Barrier(scalar, from);
  scalar.IssueSync(EventKind::kSetFlag, from, {from, to, static_cast<uint8_t>(id)});
}

void WaitFlag(Scalar& scalar, isa::Pipe from, isa::Pipe to, int id) {
  if (!AdmitsFlag(scalar, "WaitFlag", from, to, id) || from == to) return;
  scalar.IssueSync(EventKind::kWaitFlag, to, {from, to, static_cast<uint8_t>(id)});
}

void Barrier(Scalar& scalar, isa::Pipe pipe) {
  if (pipe == isa::Pipe::kScalar)
    throw KernelFault(FaultKind::kParameter, "PipeBarrier: the scalar pipe has no barrier");
  if (!scalar.Has(pipe)) return;
  // There the barrier compiles to nothing.
  if (pipe == isa::Pipe::kVector && Has(scalar).vector.orders_itself) return;
  scalar.IssueSync(EventKind::kBarrier, pipe, {});
}

void CrossCoreFlag(Scalar& scalar, EventKind kind, int mode, isa::Pipe pipe, int id, bool stored) {
  const isa::SyncCapabilities& sync = Has(scalar).sync;
  const bool sets = kind == EventKind::kCrossCoreSet;
  const char* call = sets ? "CrossCoreSetFlag" : "CrossCoreWaitFlag";
  if (!sets && !sync.pipe_waits) {
    mode = 0;
    pipe = isa::Pipe::kScalar;
  }
  if (mode < 0 || (mode > 2 && (mode != 4 || !sync.sub_block_flags))) {
    throw KernelFault(FaultKind::kParameter, fmt::format("{}: architecture {} has no mode {}", call,
                                                         Index(scalar.target().arch), mode));
  }
  if (sets && pipe == isa::Pipe::kScalar && mode != 4 && !stored) {
    scalar.Report(isa::Severity::kError, FaultKind::kParameter,
                  fmt::format("{}: mode {} cannot follow PIPE_S", call, mode),
                  "name the pipe whose work the other core waits for, such as PIPE_MTE3");
  }
  if (!scalar.Has(pipe)) return;
  const int ids = mode == 4 && scalar.target().core == isa::CoreKind::kCube ? 32 : 16;
  if (id < 0 || id >= ids) {
    scalar.Report(
        isa::Severity::kError, FaultKind::kFlag,
        fmt::format(
            "{}: flag id {} is outside the range 0 to {}, and the chip keeps only its low bits",
            call, id, ids - 1));
  }
  if (const KernelType type = scalar.position().type; sets && !HasCrossCoreHardware(type)) {
    scalar.Report(isa::Severity::kError, FaultKind::kFlag,
                  fmt::format("{}: a {}-only kernel has no cross-core hardware", call, Name(type)),
                  type == KernelType::kVector ? "declare the kernel __mix__(0, 1)"
                                              : "declare the kernel __mix__(1, 0)");
  }
  scalar.IssueSync(
      kind, pipe, {.id = static_cast<uint8_t>(id & (ids - 1)), .mode = static_cast<uint8_t>(mode)});
}

void MutexOperation(Scalar& scalar, EventKind kind, isa::Pipe pipe, int id) {
  const char* call = kind == EventKind::kLock ? "Mutex::Lock" : "Mutex::Unlock";
  if (!Has(scalar).sync.mutexes) {
    throw KernelFault(FaultKind::kUnsupported, fmt::format("{}: architecture {} has no mutexes",
                                                           call, Index(scalar.target().arch)));
  }
  if (id < 0 || id >= Mutex::kIds) {
    throw KernelFault(FaultKind::kFlag, fmt::format("{}: id {} is outside the range 0 to {}", call,
                                                    id, Mutex::kIds - 1));
  }
  if (!scalar.Has(pipe)) return;
  Mutex& mutex = scalar.interlock->mutex(id);
  if (kind == EventKind::kUnlock && ++mutex.unlocks_issued > mutex.locks_issued) {
    throw KernelFault(FaultKind::kFlag, fmt::format("{}: mutex {} is not locked", call, id));
  }
  scalar.IssueSync(kind, pipe, {.id = static_cast<uint8_t>(id)});
}

}  // namespace aicsim::models
