#include "sim/timeline/user_lines.h"

#include <algorithm>
#include <ranges>

#include "models/diagnosis/attributed_sites.h"
#include "models/diagnosis/source_owners.h"

namespace aicsim::timeline {
namespace {

using isa::Pipe;
using models::Owner;
using models::SourceLine;

// Enough for a copy routine with an aligned, a padded and a tail form. Beside its caller, a
// function that long is more often a stage, which the loop and its tail both call.
constexpr size_t kMostWorkingLinesOfHelper = 3;
constexpr size_t kMostWorkingLinesInCallersFile = 2;

bool IsCallOperator(const SourceLine& at) { return at.function == "operator()"; }

}  // namespace

void UserLines::Attribute(OperationTable& operations) {
  for (OperationId id = next_; id < operations.size(); ++id) Learn(operations[id]);
  for (; next_ < operations.size(); ++next_) {
    const models::SiteId site = operations[next_].site;
    if (site == models::kUnknownSite) continue;
    const auto [known, is_new] = attributed_.try_emplace(site);
    if (is_new) known->second = models::AttributedTo(site, ChooseFrame(models::CallStack(site)));
    operations.SetSite(next_, known->second);
  }
}

// All the lambdas and function objects of a file have one name, so their callers tell them apart.
UserLines::FunctionName UserLines::NameOf(const std::vector<SourceLine>& stack, size_t frame) {
  const SourceLine& at = stack[frame];
  if (!IsCallOperator(at) || frame + 1 == stack.size()) return {at.file, at.function};
  return {at.file, at.function, stack[frame + 1].function};
}

void UserLines::Learn(const Operation& operation) {
  const bool works = IsWork(operation.kind) && operation.pipe != Pipe::kScalar;
  if (!learnt_.emplace(operation.site, operation.pipe, works).second) return;
  const std::vector<SourceLine>& stack = models::CallStack(operation.site);
  for (size_t frame = 0; frame < stack.size(); ++frame) {
    const SourceLine& at = stack[frame];
    Function& function = functions_[NameOf(stack, frame)];
    Reach& reach = lines_[{at.file, at.line}];
    function.ways_to[{stack[0].file, stack[0].line}].insert(at.line);
    if (frame + 1 < stack.size())
      function.callers.emplace(stack[frame + 1].file, stack[frame + 1].line);
    if (!works) continue;
    function.working_lines.insert(at.line);
    reach.loads |= operation.pipe == Pipe::kMte2;
    reach.stores |= operation.pipe == Pipe::kMte3 || operation.pipe == Pipe::kFixpipe;
  }
}

size_t UserLines::ChooseFrame(const std::vector<SourceLine>& stack) const {
  const std::vector<Owner> owners = models::OwnersOf(stack);
  size_t chosen = std::ranges::min_element(owners) - owners.begin();
  // An entry such as `op.Process()` says nothing, where the project has the kernel behind it.
  const size_t shared = std::ranges::find(owners, Owner::kProject) - owners.begin();
  const auto is_helper = [&](size_t frame) { return IsHelper(stack, frame); };
  if (shared < chosen && RunsWholeKernel(stack[chosen]) &&
      !std::ranges::all_of(std::views::iota(shared, chosen), is_helper)) {
    chosen = shared;
  }

  const Owner owner = owners[chosen];
  for (size_t frame = chosen; frame + 1 < stack.size(); ++frame) {
    if (owners[frame + 1] > owner || !is_helper(frame)) break;
    if (owner == Owner::kUser) {
      if (functions_.at(NameOf(stack, frame)).callers.size() > 1) chosen = frame + 1;
    } else {
      // Shared code is generic even where this kernel calls it from one place.
      if (RunsWholeKernel(stack[frame + 1])) break;
      chosen = frame + 1;
    }
  }
  return chosen;
}

bool UserLines::RunsWholeKernel(const SourceLine& at) const {
  const Reach& reach = lines_.at({at.file, at.line});
  return reach.loads && reach.stores;
}

// The innermost line is always shown. Any other is hidden by its caller, so it must say nothing.
bool UserLines::IsHelper(const std::vector<SourceLine>& stack, size_t frame) const {
  const SourceLine& at = stack[frame];
  const Function& function = functions_.at(NameOf(stack, frame));
  const SourceLine& caller = stack[frame + 1];
  if (frame == 0) {
    return function.working_lines.size() <=
           (caller.file == at.file ? kMostWorkingLinesInCallersFile : kMostWorkingLinesOfHelper);
  }
  // A local lambda is called further down. Any other is a callback, whose caller says less.
  if (IsCallOperator(at) && (caller.file != at.file || caller.line <= at.line)) return false;
  return function.working_lines.size() <= 1 &&
         function.ways_to.at({stack[0].file, stack[0].line}).size() == 1;
}

}  // namespace aicsim::timeline
