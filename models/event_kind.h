// What can stand in a pipe's queue, and how each kind treats the entries around it.
#pragma once

#include <cstdint>

#include "isa/target.h"

namespace aicsim::models {

enum class EventKind : uint8_t {
  kInstruction,
  kScalarAccess,  // A load or store by the scalar unit.
  kCacheFill,     // The scalar data cache reads a line of GM.
  kCacheWriteBack,
  kSetFlag,
  kWaitFlag,
  kBarrier,     // Of one pipe.
  kBarrierAll,  // On the scalar pipe, which waits until every pipe has drained.
  kCrossCoreSet,
  kCrossCoreWait,
  kLock,
  kUnlock,
  kBlockEnd,  // Waits as kBarrierAll does.
  kClobber,   // See core::Clobber. It is not numbered, and reaches only Observer::OnClobber.
};

enum class Role : uint8_t {
  kWork,
  kWait,        // Holds its pipe until a signal comes.
  kSignal,      // Fires once its pipe's earlier work has landed, and holds up nothing behind it.
  kBarrier,     // Holds its pipe until that work has landed.
  kBarrierAll,  // The same for the work of all pipes.
};

constexpr Role RoleOf(EventKind kind) {
  switch (kind) {
    case EventKind::kInstruction:
    case EventKind::kScalarAccess:
    case EventKind::kCacheFill:
    case EventKind::kCacheWriteBack:
    case EventKind::kClobber:
      return Role::kWork;
    case EventKind::kWaitFlag:
    case EventKind::kCrossCoreWait:
    case EventKind::kLock:
      return Role::kWait;
    case EventKind::kSetFlag:
    case EventKind::kCrossCoreSet:
    case EventKind::kUnlock:
      return Role::kSignal;
    case EventKind::kBarrier:
      return Role::kBarrier;
    case EventKind::kBarrierAll:
    case EventKind::kBlockEnd:
      break;
  }
  return Role::kBarrierAll;
}

}  // namespace aicsim::models
