#include "sim/timeline/selection.h"

#include <fmt/core.h>

#include <cmath>

#include "isa/errors.h"
#include "sim/io/user_text.h"

namespace aicsim::timeline {

Selection Selection::Parse(const models::Platform& platform, const std::string& cores,
                           const std::string& window) {
  Selection selection{.groups = std::vector<bool>(platform.cube_cores, cores.empty())};
  const int64_t last_core = platform.cube_cores - 1;
  if (!cores.empty()) {
    for (const std::string& part : sim::Split(cores, ",")) {
      const size_t dash = part.find('-', 1);
      const int64_t first = sim::ParseInteger("--cores", part.substr(0, dash), 0, last_core);
      const int64_t last =
          dash == std::string::npos
              ? first
              : sim::ParseInteger("--cores", part.substr(dash + 1), first, last_core);
      std::fill_n(selection.groups.begin() + first, last - first + 1, true);
    }
    if (std::ranges::count(selection.groups, true) == 0) {
      throw InputError(fmt::format("--cores: '{}' names no core; write it as 0,4-7", cores));
    }
  }
  if (!window.empty()) {
    const size_t colon = window.find(':');
    if (colon == std::string::npos) {
      throw InputError(fmt::format(
          "--window: '{}' has no colon; write microseconds as 10:25, 10: or :25", window));
    }
    const auto parse = [&](const std::string& text, Cycles& cycles) {
      if (sim::Trim(text).empty()) return;
      cycles = sim::ParseNumber("--window", text, 0, 1e12) * platform.clock_mhz;
    };
    parse(window.substr(0, colon), selection.begin);
    parse(window.substr(colon + 1), selection.end);
    if (selection.end <= selection.begin) {
      throw InputError(fmt::format("--window: '{}' must end after it begins", window));
    }
  }
  return selection;
}

bool Selection::is_whole_run() const {
  return begin == 0 && std::isinf(end) && std::ranges::count(groups, false) == 0;
}

std::string Selection::Text(const models::Platform& platform) const {
  if (is_whole_run()) return "the whole run";
  std::string text = "all cores";
  if (std::ranges::count(groups, false) != 0) {
    std::vector<std::string> runs;
    for (size_t first = 0; first < groups.size(); ++first) {
      if (!groups[first]) continue;
      size_t last = first;
      while (last + 1 < groups.size() && groups[last + 1]) ++last;
      runs.push_back(last == first ? fmt::format("{}", first) : fmt::format("{}-{}", first, last));
      first = last;
    }
    text = (std::ranges::count(groups, true) == 1 ? "core " : "cores ") + sim::Join(runs, ",");
  }
  if (begin > 0) text += fmt::format(" from {:g} us", platform.Microseconds(begin));
  if (!std::isinf(end)) text += fmt::format(" until {:g} us", platform.Microseconds(end));
  return text;
}

}  // namespace aicsim::timeline
