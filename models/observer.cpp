#include "models/observer.h"

#include <fmt/core.h>

namespace aicsim::models {

std::string CoreName(CoreId core) {
  if (KindOf(core) == isa::CoreKind::kCube) return fmt::format("core{}.cubecore0", GroupOf(core));
  return fmt::format("core{}.veccore{}", GroupOf(core), core % kCoresPerGroup - 1);
}

const char* Name(const Event& event) {
  switch (event.kind) {
    case EventKind::kSetFlag:
      return "SetFlag";
    case EventKind::kWaitFlag:
      return "WaitFlag";
    case EventKind::kBarrier:
      return event.pipe == isa::Pipe::kScalar ? "DataSyncBarrier" : "PipeBarrier";
    case EventKind::kBarrierAll:
      return "PipeBarrier<PIPE_ALL>";
    case EventKind::kCrossCoreSet:
      return "CrossCoreSetFlag";
    case EventKind::kCrossCoreWait:
      return "CrossCoreWaitFlag";
    case EventKind::kLock:
      return "Lock";
    case EventKind::kUnlock:
      return "Unlock";
    case EventKind::kBlockEnd:
      return "end of block";
    default:
      return event.description->name;
  }
}

}  // namespace aicsim::models
