#include "sim/explain/vector_loops.h"

#include <fmt/core.h>

#include <tuple>

#include "models/diagnosis/source_places.h"
#include "models/timing/vf/function_time.h"

namespace aicsim::explain {

namespace {

using models::vf::Bound;

std::string Advice(const models::vf::LoopTime& loop, const std::string& call) {
  switch (loop.bound) {
    case Bound::kCarriedChain:
      return fmt::format(
          "A dependency chain runs from one iteration to the next through {}. Keep several "
          "accumulators, or "
          "work on several rows in one iteration.",
          call);
    case Bound::kLongChain:
      return fmt::format(
          "Instructions wait along a dependency chain, longest at {}, and leave the ports idle. "
          "Split a long loop in two, or interleave independent chains.",
          call);
    case Bound::kIssueWidth:
      return "The issue width is used up, so only fewer instructions would gain. Use a fused one "
             "such as MulAddDst, move invariants out of the loop, or use a narrower type.";
    case Bound::kInFlight:
      return fmt::format(
          "The ports hold as many unfinished instructions as they can, and {} stays longest. Use "
          "fewer or quicker ones: a fused one such as ExpSub, or Mul for a Div.",
          call);
    case Bound::kSpecialPort:
      return fmt::format(
          "The special function units are full, most of all with {}. Call them less, as by "
          "multiplying with a reciprocal.",
          call);
    case Bound::kCrossLanePort:
      return fmt::format(
          "Only one port works across lanes, and {} fills it. Combine registers lane by lane, and "
          "reduce or shuffle once after the loop.",
          call);
    case Bound::kUbPorts:
      return "UB's ports are full. Keep values in registers: fuse loops, reuse what is loaded, and "
             "prefer contiguous accesses.";
    case Bound::kStorePort:
      return fmt::format("The store port is full with {}. Store fewer, whole registers.", call);
    case Bound::kBankConflict:
      return fmt::format(
          "Accesses meet in UB's banks, most of all at {}. Use an odd block stride, or move one "
          "buffer to the next bank.",
          call);
    case Bound::kBarrier:
      return fmt::format(
          "{} drains the pipeline. Pass values on in registers, or let one barrier serve many "
          "rows.",
          call);
    case Bound::kSpills:
      return fmt::format(
          "More than {} registers are live at {}, so some spill to UB. Unroll less, or split the "
          "loop.",
          models::kDataRegisters, call);
    case Bound::kStartUp:
      break;
  }
  return "Each vector function starts and drains alone. Give it more work, as by moving the loop "
         "around it inside.";
}

}  // namespace

std::string LoopAdvice(const models::vf::LoopTime& loop) {
  const std::string place = models::ShortPlace(loop.culprit_site);
  return Advice(loop, loop.culprit + (place.empty() ? "" : " (" + place + ")"));
}

std::vector<VectorLoop> SumVectorLoops(const Recording& recording, const Totals& totals) {
  LineIds line_ids;
  std::map<std::tuple<SiteId, SiteId, Bound, bool>, size_t> rows;
  std::vector<VectorLoop> loops;
  for (timeline::OperationId id = 0; id < totals.operations.size(); ++id) {
    const timeline::Operation& operation = recording.operations()[id];
    if (operation.function == nullptr || totals.operations[id].events == 0) continue;
    const double runs = static_cast<double>(totals.operations[id].events) /
                        totals.cores_used[isa::Index(operation.core_kind)];
    for (const models::vf::LoopTime& time : operation.function->loops) {
      const SiteId function = line_ids(operation.site);
      const SiteId site = time.bound == Bound::kStartUp ? function : line_ids(time.site);
      const auto [row, is_new] =
          rows.try_emplace({function, site, time.bound, time.turns == 0}, loops.size());
      if (is_new) {
        loops.push_back(
            {function, site, line_ids(time.culprit_site), Name(time.bound), LoopAdvice(time)});
      }
      VectorLoop& loop = loops[row->second];
      loop.turns += runs * static_cast<double>(time.turns);
      loop.cycles += runs * time.cycles;
      loop.least_cycles += runs * time.least_cycles;
    }
  }
  SortByCycles(loops);
  return loops;
}

}  // namespace aicsim::explain
