#include "sim/checker/undefined_origin.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace aicsim::sim {

std::string Origin::Source() const {
  if (cause == Cause::kClobbered) return fmt::format("bytes that were overwritten as {}", what);
  if (cause == Cause::kUnsetRegister) return fmt::format("{}, which the kernel has not set", what);
  if (memory == isa::Memory::kSpr) return "a result register that nothing has written";
  return fmt::format("{} bytes that nothing has written", ManualName(memory));
}

const char* Origin::Hint() const {
  if (cause == Cause::kClobbered) return "keep live data out of the space that this call may use";
  if (cause == Cause::kUnsetRegister) return "set it first; it holds what earlier code left";
  if (memory == isa::Memory::kSpr) return "run the instruction that writes the register first";
  return memory == isa::Memory::kGm ? "fill that allocation first; aclrtMalloc does not clear it"
                                    : "write the whole buffer first, or use only what was computed";
}

void Origin::Locate(std::vector<models::Location>& locations) const {
  const auto add = [&](const Step& step, const char* label) {
    if (step && std::ranges::find(locations, *step, &models::Location::site) == locations.end())
      locations.push_back({*step, label});
  };
  add(reader, cause == Cause::kUnsetRegister ? "the register is used here"
              : cause == Cause::kClobbered   ? "the overwritten bytes are read here"
                                             : "never-written bytes are read here");
  add(clobberer, "this call may overwrite them");
  add(mixer, "they spread to other elements here");
  add(writer, "and reach GM here");
}

Origins::Origins() {
  for (int memory = 0; memory < isa::kMemoryCount; ++memory)
    Add({Origin::Cause::kNeverWritten, static_cast<isa::Memory>(memory)});
}

OriginId Origins::Add(const Origin& origin) {
  const auto [entry, added] = ids_.try_emplace(origin, static_cast<OriginId>(all_.size()));
  if (added) all_.push_back(origin);
  return entry->second;
}

OriginId Origins::Mixed(OriginId id, models::SiteId site) {
  if (all_[id].mixer || all_[id].cause == Origin::Cause::kRacesOnly) return id;
  Origin mixed = all_[id];
  mixed.mixer = site;
  return Add(mixed);
}

OriginId Origins::Merge(OriginId a, OriginId b) {
  if (all_[a].cause == Origin::Cause::kRacesOnly) std::swap(a, b);
  if (a == b || all_[b].races.empty()) return a;
  Origin merged = all_[a];
  merged.races.clear();
  std::ranges::set_union(all_[a].races, all_[b].races, std::back_inserter(merged.races));
  return Add(merged);
}

}  // namespace aicsim::sim
