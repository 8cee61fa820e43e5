#include "models/diagnosis/source_sites.h"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <tuple>
#include <utility>

#include "models/diagnosis/attributed_sites.h"

namespace aicsim::models {
namespace {

// Runaway recursion keeps only its innermost frames.
constexpr size_t kMostFrames = 32;

using Step =
    std::pair<SiteId, const AicsimSourceLine*>;  // A caller's site, and a line in the callee.

struct Table {
  std::deque<std::vector<SourceLine>> stacks{1};
  std::map<Step, SiteId> steps;
  // Unrolling and the two halves of a MIX kernel give one place several constants.
  std::map<std::vector<std::tuple<std::string, uint32_t, uint32_t>>, SiteId> by_place;
  std::map<std::pair<SiteId, size_t>, SiteId> attributed;
  std::map<SiteId, size_t> attributed_frames;
};

// Never destroyed: findings are still printed while the process exits.
Table& Sites() {
  static auto* table = new Table;
  return *table;
}

[[gnu::noinline]] SiteId Lookup(const Step& step) {
  Table& table = Sites();
  if (const auto known = table.steps.find(step); known != table.steps.end()) return known->second;
  std::vector<SourceLine> stack;
  for (const AicsimSourceLine* at = step.second; at != nullptr; at = at->inlined_at) {
    stack.push_back({at->file, at->function == nullptr ? "" : at->function, at->line, at->column});
  }
  const std::vector<SourceLine>& callers = table.stacks[step.first];
  stack.insert(stack.end(), callers.begin(), callers.end());
  stack.resize(std::min(stack.size(), kMostFrames));

  decltype(table.by_place)::key_type place;
  for (const SourceLine& frame : stack) place.emplace_back(frame.file, frame.line, frame.column);
  const auto [entry, added] =
      table.by_place.try_emplace(std::move(place), static_cast<SiteId>(table.stacks.size()));
  if (added) table.stacks.push_back(std::move(stack));
  return table.steps[step] = entry->second;
}

SiteId Extend(SiteId caller, const AicsimSourceLine* at) {
  static constinit std::array<std::pair<Step, SiteId>, 1024> recent{};
  const Step step{caller, at};
  auto& slot =
      recent[(reinterpret_cast<uintptr_t>(at) / sizeof(*at) + size_t{caller} * 61) % recent.size()];
  if (slot.first != step) slot = {step, Lookup(step)};
  return slot.second;
}

SiteId Intern(const AicsimFrame& frame, size_t frames_left) {
  if (frame.caller_site == kUnknownSite && frame.caller != nullptr && frames_left > 1)
    frame.caller_site = Intern(*frame.caller, frames_left - 1);
  return frame.at == nullptr ? frame.caller_site : Extend(frame.caller_site, frame.at);
}

}  // namespace

SiteId InternSite(const AicsimFrame* innermost) {
  return innermost == nullptr ? kUnknownSite : Intern(*innermost, kMostFrames);
}

const std::vector<SourceLine>& CallStack(SiteId site) { return Sites().stacks.at(site); }

SiteId AttributedTo(SiteId site, size_t frame) {
  Table& table = Sites();
  const auto [entry, added] =
      table.attributed.try_emplace({site, frame}, static_cast<SiteId>(table.stacks.size()));
  if (added) {
    table.stacks.push_back(CallStack(site));
    table.attributed_frames[entry->second] = frame;
  }
  return entry->second;
}

std::optional<size_t> AttributedFrame(SiteId site) {
  const auto known = Sites().attributed_frames.find(site);
  if (known == Sites().attributed_frames.end()) return std::nullopt;
  return known->second;
}

}  // namespace aicsim::models
