#include "models/platform/retired_keys.h"

#include <algorithm>

namespace aicsim::models {
namespace {

constexpr const char* kStartUp =
    "start-up now follows from launch.start_ns, the icache and tlb keys, and --start";

// To retire a key, add {"old", "new"} or {.name = "old", .reason = "why"}. No row ever leaves, and
// no name comes back with another meaning.
constexpr RetiredKey kRetiredKeys[] = {
    // Format 2.
    {"memory.gm_bytes", "hbm.bytes"},
    {"memory.l1_bytes", "l1.bytes"},
    {"memory.l0a_bytes", "l0a.bytes"},
    {"memory.l0b_bytes", "l0b.bytes"},
    {"memory.l0c_bytes", "l0c.bytes"},
    {"memory.ub_bytes", "ub.bytes"},
    {"memory.bt_bytes", "bt.bytes"},
    {"memory.fb_bytes", "fb.bytes"},
    {"queue_depth.mte1", "mte1.queue_depth"},
    {"queue_depth.mte2", "mte2.queue_depth"},
    {"queue_depth.mte3", "mte3.queue_depth"},
    {"queue_depth.cube", "cube.queue_depth"},
    {"queue_depth.fixpipe", "fixpipe.queue_depth"},
    {"queue_depth.vector", "vector.queue_depth"},
    {"launch.vector_ns", "launch.start_ns"},
    {.name = "launch.cube_ns", .reason = kStartUp},
    {.name = "launch.mix_ns", .reason = kStartUp},
    {.name = "gm.first_access_ns", .reason = kStartUp},
    {.name = "gm.first_access_core_ns", .reason = kStartUp},
    {.name = "l2.write_blocking",
     .reason = "a write now waits for its fair share of HBM for the lines that it displaces"},
    {.name = "scalar.queue_call_cycles",
     .reason = "a TQue or TPipe call now costs its machine operations, at the other scalar keys"},
};

}  // namespace

std::span<const RetiredKey> RetiredKeys() { return kRetiredKeys; }

RetiredKey LastSuccessor(std::string_view name) {
  const auto* retired = std::ranges::find(kRetiredKeys, name, &RetiredKey::name);
  if (retired == std::end(kRetiredKeys)) return {name};
  return retired->successor.empty() ? *retired : LastSuccessor(retired->successor);
}

}  // namespace aicsim::models
