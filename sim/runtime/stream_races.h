// Races between streams, and between a stream and the host: the same bytes, and no ordering.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "models/diagnosis/finding.h"
#include "sim/runtime/host_sites.h"
#include "sim/runtime/stream_clock.h"
#include "sim/runtime/task_footprint.h"

namespace aicsim::sim {

// A task, or the host in the call that it is now making.
struct Actor {
  std::string name;  // Of the kernel or the call.
  bool is_launch = false;
  HostCaller caller = nullptr;
  std::optional<uint32_t> stream = {};  // None for the host.
  TaskNumber task = UINT64_MAX;

  bool IsBefore(const StreamClock& clock) const { return stream && clock.Follows(*stream, task); }
};

class StreamRaces {
 public:
  using ByteNamer = std::function<std::string(isa::ByteRange)>;

  StreamRaces(models::Findings& findings, ByteNamer name_bytes)
      : findings_(findings), name_bytes_(std::move(name_bytes)) {}

  // Checks a task that has ended against those that ended earlier, and keeps it for later ones.
  void AddTask(Actor task, const StreamClock& after, Footprint footprint);
  void Check(const Actor& actor, const StreamClock& after, const Footprint& footprint);
  // Also forgets those bytes.
  void CheckFree(const Actor& host, const StreamClock& after, const void* pointer, size_t bytes);
  // The new memory may be what a launch is still using.
  void CheckAllocation(const StreamClock& after);

  // Drops each stream's tasks if `precedes_all(stream, its latest task)`.
  void Forget(const std::function<bool(uint32_t, TaskNumber)>& precedes_all);

  // The finding for two that share these bytes.
  models::Finding Describe(const Actor& one, const Touch& its, const Actor& other,
                           const Touch& others, isa::ByteRange bytes) const;

 private:
  using SharedActor = std::shared_ptr<const Actor>;

  // By the magnitude of the span and then by address, so that a range query looks back a bounded
  // way.
  struct BySpan {
    bool operator()(const Touch& a, const Touch& b) const;
  };
  // Each with the latest task that made it: what follows that task follows the earlier ones too.
  using Index = std::map<Touch, SharedActor, BySpan>;

  struct History {
    TaskNumber latest = 0;
    // Most are forgotten before anything asks for them.
    std::vector<std::pair<SharedActor, Footprint>> unsorted;
    size_t unsorted_touches = 0;
    Index reads;
    Index writes;

    void Sort();
  };

  struct Conflict {
    SharedActor actor;
    Touch its;
    Touch own;
    isa::ByteRange bytes;
  };

  // One for each pair of lines.
  std::vector<Conflict> Conflicts(const StreamClock& after, const Footprint& footprint);

  models::Findings& findings_;
  ByteNamer name_bytes_;
  std::map<uint32_t, History> histories_;  // By stream.
  std::vector<std::pair<SharedActor, models::Finding>> freed_workspaces_;
};

}  // namespace aicsim::sim
