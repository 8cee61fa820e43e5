#include "sim/checker/race_hints.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/target.h"
#include "models/diagnosis/source_places.h"

namespace aicsim::sim {
namespace {

using isa::Pipe;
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
  const bool goes_back = a->file == b->file && a->function == b->function &&
                         (first == second || position(*b) < position(*a));
  return {models::ShortPlace(*a), models::ShortPlace(*b), goes_back};
}

// Whether HardEvent names the pair.
bool HasFlag(Pipe from, Pipe to) {
  switch (from) {
    case Pipe::kScalar:
      return isa::IsAnyOf(to, Pipe::kVector, Pipe::kMte2, Pipe::kMte3);
    case Pipe::kMte1:
      return to != Pipe::kScalar;
    case Pipe::kCube:
      return to != Pipe::kMte3;
    case Pipe::kMte3:
      return !isa::IsAnyOf(to, Pipe::kCube, Pipe::kFixpipe);
    default:
      return true;
  }
}

// A set and its wait stand together. Apart, loops or branches may run one more often than the
// other.
std::string Calls(Pipe from, Pipe to, const std::string& line) {
  if (from == to || !HasFlag(from, to)) {
    return fmt::format("PipeBarrier<PIPE_{}>() just before {}",
                       from == to ? ManualName(from) : "ALL", line);
  }
  return fmt::format(
      "SetFlag<HardEvent::{0}_{1}> and then WaitFlag<HardEvent::{0}_{1}>, with a free event ID, "
      "just before {2}",
      ManualName(from), ManualName(to), line);
}

}  // namespace

std::string OrderingHint(const Visitor& first, const Visitor& second) {
  const Lines lines = LinesToOrder(first.site, second.site);
  const char* loop =
      lines.in_later_iteration ? "the second access is in a later iteration of a loop: " : "";
  return fmt::format("{}to order {} before {}, add {}", loop, lines.first, lines.second,
                     Calls(PipeOf(first.lane), PipeOf(second.lane), lines.second));
}

}  // namespace aicsim::sim
