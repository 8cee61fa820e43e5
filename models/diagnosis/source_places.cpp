#include "models/diagnosis/source_places.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "models/diagnosis/attributed_sites.h"
#include "models/diagnosis/source_owners.h"

namespace aicsim::models {

std::string ShortPlace(const SourceLine& at) {
  return fmt::format("{}:{}", std::filesystem::path(at.file).filename().string(), at.line);
}

const SourceLine* LibraryCaller(SiteId site) {
  const std::vector<SourceLine>& stack = CallStack(site);
  std::optional<size_t> frame = AttributedFrame(site);
  if (!frame) {
    const std::vector<Owner> owners = OwnersOf(stack);
    frame = std::ranges::min_element(owners) - owners.begin();
  }
  return *frame == 0 ? nullptr : &stack[*frame];
}

std::string ShortPlace(SiteId site) {
  const std::vector<SourceLine>& stack = CallStack(site);
  if (stack.empty()) return "";
  const SourceLine* caller = LibraryCaller(site);
  if (caller == nullptr) return ShortPlace(stack[0]);
  return fmt::format("{} (in {})", ShortPlace(*caller), ShortPlace(stack[0]));
}

}  // namespace aicsim::models
