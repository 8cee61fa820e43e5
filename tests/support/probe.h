// An instruction with any pipe and footprint, to test the models apart from the Ascend C API.
#pragma once

#include <deque>
#include <vector>

#include "isa/description.h"
#include "isa/memories.h"
#include "isa/shadow.h"
#include "models/observer.h"
#include "sim/core_api.h"

namespace aicsim::test {

// Copies its first burst from `source` to `target`, where it has both.
struct Probe {
  isa::Pipe pipe = isa::Pipe::kVector;
  isa::Access source = {};
  isa::Access target = {};
  isa::Work work = {};
  isa::UnitFlag unit_flag = isa::UnitFlag::kOff;

  void Describe(isa::Description& description) const {
    description.name = "Probe";
    description.pipe = pipe;
    description.work = work;
    description.unit_flag = unit_flag;
    description.Read("src", source.at, source.bursts);
    description.Touch(target.writes() ? target.kind : isa::AccessKind::kWrite, "dst", target.at,
                      target.bursts);
  }

  void Execute(const isa::Memories& memories) const {
    std::copy_n(memories.At(source.at), std::min(source.bursts.length, target.bursts.length),
                memories.At(target.at));
  }

  void Follow(const isa::Shadow& shadow) const { Execute(shadow.bits); }
};

inline isa::Access OnChip(isa::Memory memory, uint64_t address, isa::Bursts bursts) {
  return {.at = {.address = address, .memory = memory}, .bursts = bursts};
}

inline isa::Access InGm(const void* pointer, isa::Bursts bursts) {
  return OnChip(isa::Memory::kGm, reinterpret_cast<uintptr_t>(pointer), bursts);
}

inline Probe Transfer(isa::Pipe pipe, const isa::Access& source, const isa::Access& target) {
  return {pipe, source, target,
          isa::TransferWork{source.at.memory, target.at.memory, isa::TransferForm::kPlain,
                            source.bursts.bytes(), target.bursts.bytes()}};
}

// What follows is issued from this line of "probe.asc".
inline void AtLine(uint32_t line) {
  static std::deque<AicsimSourceLine> lines;
  static std::deque<AicsimFrame> frames;
  while (frames.size() <= line) {
    frames.push_back({&lines.emplace_back(
                          AicsimSourceLine{"probe.asc", "", static_cast<uint32_t>(frames.size())}),
                      nullptr});
  }
  aicsim_core->frame = &frames[line];
}

inline uint32_t LineOf(models::SiteId site) { return models::CallStack(site).at(0).line; }

// Keeps each event of the latest launch, with copies of what it points to.
class EventLog : public models::Observer {
 public:
  struct Entry : models::Event {
    std::vector<models::EventId> follows;
    std::vector<isa::Access> accesses;
    isa::Work work;
  };

  std::vector<Entry> events;  // Event `id` is at id - 1.

  void OnLaunchBegin(const models::Kernel& /*kernel*/, uint32_t /*blocks*/) override {
    events.clear();
  }

  void OnEvent(const models::Event& event) override {
    Entry& entry = events.emplace_back(Entry{event, {event.after.begin(), event.after.end()}});
    if (event.description == nullptr) return;
    entry.accesses = event.description->accesses;
    entry.work = event.description->work;
  }

  std::vector<Entry> Of(models::EventKind kind) const {
    std::vector<Entry> found;
    std::copy_if(events.begin(), events.end(), std::back_inserter(found),
                 [&](const Entry& entry) { return entry.kind == kind; });
    std::sort(found.begin(), found.end(), [](const Entry& a, const Entry& b) {
      return std::pair(a.core, a.sequence) < std::pair(b.core, b.sequence);
    });
    return found;
  }
};

}  // namespace aicsim::test
