#include "models/diagnosis/source_places.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace aicsim::models {

std::string ShortPlace(const SourceLine& at) {
  return fmt::format("{}:{}", std::filesystem::path(at.file).filename().string(), at.line);
}

const SourceLine* LibraryCaller(SiteId site) {
  const std::vector<SourceLine>& stack = CallStack(site);
  // aicsim's own kernels have relative names, and their templates are the kernel.
  if (stack.empty() || !stack[0].file.starts_with('/')) return nullptr;
  const auto folder = [](const SourceLine& at) {
    return std::string_view(at.file).substr(0, at.file.rfind('/') + 1);
  };
  const auto own = std::ranges::find(stack, folder(stack.back()), folder);
  return own == stack.begin() ? nullptr : &*own;
}

std::string ShortPlace(SiteId site) {
  const std::vector<SourceLine>& stack = CallStack(site);
  if (stack.empty()) return "";
  const SourceLine* caller = LibraryCaller(site);
  if (caller == nullptr) return ShortPlace(stack[0]);
  return fmt::format("{} (in {})", ShortPlace(*caller), ShortPlace(stack[0]));
}

}  // namespace aicsim::models
