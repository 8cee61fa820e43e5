// When a launch last got anywhere, which tells a hung poll from a long wait.
//
// A core is taken to get on unless it polls, gets the answers that it got before, and computes
// nothing but a little on what it fetches. No run can tell any other endless loop from a long one.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "models/observer.h"

namespace aicsim::models {

class ProgressWatch {
 public:
  explicit ProgressWatch(size_t cores) : cores_(cores) {}

  Cycles last() const { return last_; }

  void NoteBlockEnd(Cycles time) { last_ = std::max(last_, time); }
  void NoteWork(CoreId core) { cores_[core].worked = true; }
  void NotePolling(CoreId core, SiteId site) { cores_[core].polling = site; }

  void NoteLoad(CoreId core_id, const isa::Operand& from, std::string_view value) {
    Core& core = cores_[core_id];
    if (!core.polling || *core.polling != CurrentSite()) return NoteWork(core_id);
    core.polled = true;
    core.fetched |= from.memory == isa::Memory::kGm;
    const size_t hash = std::hash<std::string_view>()(value);
    core.worked |= std::exchange(core.answers[from.address], hash) != hash;
  }

  void NoteInstruction(CoreId core_id, const isa::Description& instruction) {
    Core& core = cores_[core_id];
    if (!core.polling) return;
    const auto* vector = std::get_if<isa::VectorWork>(&instruction.work);
    core.fetched |= instruction.pipe == isa::Pipe::kMte2;
    core.computed |= vector != nullptr;
    core.worked |= instruction.pipe == isa::Pipe::kCube ||
                   (vector != nullptr && vector->repeats > kMostRepeatsOverFlags);
  }

  // Judges what the core has done since its last call.
  void Review(CoreId core_id, Cycles time) {
    Core& core = cores_[core_id];
    if (core.worked || !core.polled || (core.computed && !core.fetched))
      last_ = std::max(last_, time);
    core.worked = core.polled = core.fetched = core.computed = false;
  }

 private:
  // Enough to fill or add up a block for each core.
  static constexpr uint32_t kMostRepeatsOverFlags = 16;

  struct Core {
    std::optional<SiteId> polling;  // The line that last said so.
    bool polled = false;
    bool worked = false;
    bool fetched = false;  // From GM, the only place where another core can answer.
    bool computed = false;
    std::unordered_map<uint64_t, size_t> answers;  // Their hashes, by address.
  };

  std::vector<Core> cores_;
  Cycles last_ = 0;
};

}  // namespace aicsim::models
