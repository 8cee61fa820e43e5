#include "sim/explain/refilled_buffers.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "models/diagnosis/source_places.h"
#include "sim/io/user_text.h"

namespace aicsim::explain {

namespace {

constexpr size_t kMostNamed = 4;

struct Declaration {
  const models::Buffer* first;
  uint32_t buffers = 0;
  bool refilled = false;
};

bool IsRefilled(const models::Buffer& buffer, const timeline::BufferUse& use,
                const Fillers& fillers) {
  return std::ranges::any_of(fillers, [&](const auto& filler) {
    const int pipe = isa::Index(filler.second);
    if (filler.first != isa::Owner(buffer.memory) || filler.second == isa::Pipe::kScalar ||
        use.writes[pipe] < 2) {
      return false;
    }
    for (int reader = 0; reader < isa::kPipeCount; ++reader) {
      if (reader != pipe && reader != isa::Index(isa::Pipe::kScalar) && use.reads[reader] > 0)
        return true;
    }
    return false;
  });
}

}  // namespace

std::string RefilledBuffers(const timeline::Launch& launch, const Fillers& fillers) {
  std::vector<Declaration> declarations;
  for (size_t i = 0; i < launch.buffers.size(); ++i) {
    const models::Buffer& buffer = launch.buffers[i];
    if (buffer.site == models::kUnknownSite) continue;
    // The buffers of one declaration follow each other.
    if (declarations.empty() || declarations.back().first->site != buffer.site ||
        declarations.back().first->bytes != buffer.bytes) {
      declarations.push_back({&buffer});
    }
    ++declarations.back().buffers;
    declarations.back().refilled |= IsRefilled(buffer, launch.buffer_uses[i], fillers);
  }
  std::erase_if(declarations, [](const Declaration& each) { return !each.refilled; });
  if (declarations.empty()) return "";
  std::ranges::sort(declarations, {},
                    [](const Declaration& each) { return std::pair(each.buffers, each.first); });

  std::vector<std::string> names;
  for (const Declaration& each : declarations | std::views::take(kMostNamed)) {
    names.push_back(fmt::format("{} x {} B in the {} of {}", each.buffers, each.first->bytes,
                                each.first->holder, models::ShortPlace(each.first->site)));
  }
  if (declarations.size() > kMostNamed)
    names.push_back(fmt::format("and {} more", declarations.size() - kMostNamed));
  return fmt::format(" Now: {}.", sim::Join(names, ", "));
}

}  // namespace aicsim::explain
