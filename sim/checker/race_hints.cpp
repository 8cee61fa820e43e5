#include "sim/checker/race_hints.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/diagnosis/source_places.h"

namespace aicsim::sim {
namespace {

using models::SourceLine;

struct Lines {
  std::string first = "the first access";
  std::string second = "the second";
  bool in_later_iteration = false;
};

// The lines at which the two call stacks part. They lie in one function, so that a call between
// them orders no other user of a helper.
Lines LinesToOrder(models::SiteId first, models::SiteId second) {
  const std::vector<SourceLine>& earlier = models::CallStack(first);
  const std::vector<SourceLine>& later = models::CallStack(second);
  if (earlier.empty() || later.empty()) return {};
  const auto position = [](const SourceLine& at) { return std::tie(at.file, at.line, at.column); };
  const auto [a, b] = std::ranges::mismatch(earlier.rbegin(), earlier.rend() - 1, later.rbegin(),
                                            later.rend() - 1, {}, position, position);
  // Only a loop leads back to the same or an earlier line.
  const bool goes_back =
      a->file == b->file && a->function == b->function && (first == second || b->line < a->line);
  return {models::ShortPlace(*a), models::ShortPlace(*b), goes_back};
}

}  // namespace

std::string OrderingHint(const Visitor& first, const Visitor& second) {
  const Lines lines = LinesToOrder(first.site, second.site);
  const char* from = ManualName(PipeOf(first.lane));
  const std::string loop =
      lines.in_later_iteration ? "the second access is in a later iteration of a loop: " : "";
  if (first.lane == second.lane) {
    return fmt::format("{}add PipeBarrier<PIPE_{}>() after {}{}", loop, from, lines.first,
                       lines.in_later_iteration ? "" : " and before " + lines.second);
  }
  return fmt::format(
      "{0}add SetFlag<HardEvent::{1}_{2}> after {3} and WaitFlag<HardEvent::{1}_{2}> before {4}{5}",
      loop, from, ManualName(PipeOf(second.lane)), lines.first, lines.second,
      lines.in_later_iteration
          ? ", with one more SetFlag before the loop and one more WaitFlag after it"
          : "");
}

}  // namespace aicsim::sim
