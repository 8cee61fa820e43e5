// A stream, the tasks that wait in it, and the context that it belongs to.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <variant>

#include "sim/runtime/device.h"
#include "sim/runtime/stream_clock.h"
#include "sim/runtime/task_footprint.h"

namespace aicsim::sim {

// A kernel's fault, as the host learns of it.
struct StreamFault {
  models::KernelType kernel_type;
  isa::FaultKind kind;
  std::string message;
};

// One recording of an event. A wait holds on to it, so recording the event again changes nothing
// for that wait.
struct EventRecord {
  Device& device;
  StreamClock after = {};
  std::optional<models::Cycles> time = {};  // Once its stream has got there.
  std::optional<StreamFault> fault = {};    // That stream's, by then.
};

struct LaunchTask {
  models::Kernel kernel;
  uint32_t blocks;
  HostCaller caller = nullptr;
};
// A copy or a fill, which takes no simulated time.
struct MemoryTask {
  std::function<void()> perform;
  Footprint footprint;
  const char* call;
  HostCaller caller;
};
struct RecordTask {
  std::shared_ptr<EventRecord> record;
};
struct WaitTask {
  std::shared_ptr<const EventRecord> record;
};
using Work = std::variant<LaunchTask, MemoryTask, RecordTask, WaitTask>;

struct Task {
  Work work;
  TaskNumber number;
  models::Cycles queued_at;
  StreamClock after;  // Only what the program has ordered, not what happens to have run.
};

struct Stream;

struct Context {
  Device& device;
  Stream* default_stream = nullptr;
  bool stops_on_failure = false;
  std::optional<StreamFault> stopped_by = {};  // Its launches and copies are then left out.
};

struct Stream {
  Context& context;
  uint32_t number;
  std::deque<Task> tasks = {};  // The first may be a launch that is under way.
  bool launch_under_way = false;
  models::Cycles free_at = 0;             // When its latest finished task ended.
  models::Cycles launches_from = 0;       // When its next launch may start.
  StreamClock clock = {};                 // After all that was queued in it.
  std::optional<StreamFault> fault = {};  // The first. It stays.
};

}  // namespace aicsim::sim
