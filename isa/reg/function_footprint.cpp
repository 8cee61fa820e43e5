#include "isa/reg/function_footprint.h"

#include <numeric>

#include "isa/arithmetic.h"
#include "isa/reg/ub_access.h"
#include "isa/reg/ub_order.h"

namespace aicsim::isa::reg {
namespace {

// A call whose bytes follow no simpler pattern names them one by one.
constexpr size_t kMostPatterns = 8;

struct Stretch {
  uint64_t address;
  Bursts bursts;
};

// A gather leaves thousands of small ranges, which a set of bytes puts in order sooner than a sort.
void SortBySets(std::vector<ByteRange>& ranges) {
  std::vector<ByteSet> sets(
      CeilDiv(std::ranges::max(ranges, {}, &ByteRange::end).end, kRegisterBytes));
  for (const auto [begin, end] : ranges) {
    for (uint64_t at = begin; at < end; ++at) sets[at / kRegisterBytes].Add(at % kRegisterBytes);
  }
  ranges.clear();
  for (uint64_t start = 0; const ByteSet& set : sets) {
    set.ForEachRun(
        [&](uint32_t begin, uint32_t end) { ranges.push_back({start + begin, start + end}); });
    start += kRegisterBytes;
  }
}

std::vector<Touch> InProgramOrder(const std::vector<Touch>& touches, size_t steps) {
  std::vector<uint32_t> next(steps + 1);
  for (const Touch& touch : touches) ++next[touch.step + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Touch> ordered(touches.size());
  for (const Touch& touch : touches) ordered[next[touch.step]++] = touch;
  return ordered;
}

void SortAndJoin(std::vector<ByteRange>& ranges) {
  constexpr uint64_t kSmallBytes = 8;
  if (!std::ranges::is_sorted(ranges, {}, &ByteRange::begin)) {
    if (ranges.front().end - ranges.front().begin <= kSmallBytes) {
      SortBySets(ranges);
    } else {
      std::ranges::sort(ranges, {}, &ByteRange::begin);
    }
  }
  size_t last = 0;
  for (const ByteRange& range : ranges) {
    if (range.begin > ranges[last].end) ranges[++last] = range;
    ranges[last].end = std::max(ranges[last].end, range.end);
  }
  ranges.resize(last + 1);
}

// Joins equal patterns that lie evenly apart, into the count and the stride that are named.
void Fold(std::vector<Stretch>& patterns, uint32_t Bursts::* count, uint64_t Bursts::* stride) {
  size_t last = 0;
  for (size_t i = 1; i < patterns.size(); ++i) {
    Bursts& joined = patterns[last].bursts;
    Bursts next = patterns[i].bursts;
    const uint64_t distance = patterns[i].address - patterns[last].address;
    next.*count = joined.*count;
    next.*stride = joined.*stride;
    if (next.length == joined.length && next.count == joined.count &&
        next.stride == joined.stride &&
        (joined.*count == 1 || distance == joined.*count * joined.*stride)) {
      joined.*stride = distance / (joined.*count)++;
    } else {
      patterns[++last] = patterns[i];
    }
  }
  patterns.resize(last + 1);
}

Places PlacesOf(const std::vector<ByteRange>& ranges) {
  uint64_t edges = kBlockBytes;
  for (const ByteRange& range : ranges) edges |= range.begin | range.end;
  Places places{.length = 1U << std::countr_zero(edges)};
  for (const ByteRange& range : ranges) {
    for (uint64_t at = range.begin; at < range.end; at += places.length)
      places.offsets.push_back(static_cast<uint32_t>(at - ranges.front().begin));
  }
  return places;
}

class Builder {
 public:
  Builder(const Plan& plan, FunctionFootprint& footprint)
      : plan_(plan), footprint_(footprint), calls_(plan.program.calls().size()) {}

  void AddTouches(std::span<const Touch> touches) {
    for (const Touch& touch : touches) {
      std::vector<ByteRange>& ranges = Of(touch.step).ranges;
      if (!ranges.empty() && ranges.back().end == touch.begin) {
        ranges.back().end = touch.end;
      } else {
        ranges.push_back({touch.begin, touch.end});
      }
    }
  }

  void AddBounds() {
    for (uint32_t index = 0; index < plan_.is_steered.size(); ++index) {
      const ByteRange bound =
          plan_.is_steered[index] ? BoundOf(plan_.step(index), plan_.ub_bytes) : ByteRange();
      if (bound.empty()) continue;
      ByteRange& hull = Of(index).bound;
      hull = hull.empty()
                 ? bound
                 : ByteRange{std::min(hull.begin, bound.begin), std::max(hull.end, bound.end)};
    }
  }

  void Finish() {
    for (size_t number = 0; number < calls_.size(); ++number) {
      OfCall& of = calls_[number];
      const Call& call = plan_.program.calls()[number];
      if (!of.ranges.empty()) AddRanges(call, of.kind, of.ranges);
      if (!of.bound.empty()) AddInexact(call, of.kind, of.bound, {});
    }
    AddAr();
  }

 private:
  struct OfCall {
    AccessKind kind = AccessKind::kRead;
    std::vector<ByteRange> ranges;
    ByteRange bound;
  };

  OfCall& Of(uint32_t index) {
    const Step& step = plan_.step(index);
    if (WritesUb(step.opcode)) calls_[step.call].kind = AccessKind::kWrite;
    return calls_[step.call];
  }

  void Add(const Call& call, AccessKind kind, const Operand& at, const Bursts& bursts) {
    footprint_.accesses.push_back({.at = at, .bursts = bursts, .kind = kind, .name = "a register"});
    footprint_.sources.push_back({call});
  }

  void AddInexact(const Call& call, AccessKind kind, ByteRange hull, Places places) {
    Add(call, kind, {.address = hull.begin, .memory = Memory::kUb}, {hull.end - hull.begin});
    footprint_.accesses.back().exact = false;
    footprint_.sources.back().places = std::move(places);
  }

  void AddRanges(const Call& call, AccessKind kind, std::vector<ByteRange>& ranges) {
    SortAndJoin(ranges);
    std::vector<Stretch> patterns;
    for (const ByteRange& range : ranges)
      patterns.push_back({range.begin, {range.end - range.begin}});
    Fold(patterns, &Bursts::count, &Bursts::stride);
    Fold(patterns, &Bursts::outer_count, &Bursts::outer_stride);
    if (patterns.size() > kMostPatterns)
      return AddInexact(call, kind, {ranges.front().begin, ranges.back().end}, PlacesOf(ranges));
    for (const auto& [address, bursts] : patterns)
      Add(call, kind, {.address = address, .memory = Memory::kUb}, bursts);
  }

  void AddAr() {
    const auto changes = [](const Step& step) {
      return step.opcode == Opcode::kClearAr ||
             (step.opcode == Opcode::kStoreUnAlign && step.Has(kUsesAr) && step.mode != kLeavesAr);
    };
    const std::span<const Step> steps = plan_.program.steps();
    const auto first = std::ranges::find_if(steps, [](const Step& step) {
      return IsAnyOf(step.opcode, Opcode::kClearAr, Opcode::kStoreAr) ||
             (step.Has(kUsesAr) && !IsComputed(step.opcode));
    });
    if (first == steps.end()) return;
    Add(plan_.program.CallOf(*first),
        first->opcode == Opcode::kClearAr     ? AccessKind::kWrite
        : std::ranges::any_of(steps, changes) ? AccessKind::kUpdate
                                              : AccessKind::kRead,
        kAr, {kArBytes});
  }

  const Plan& plan_;
  FunctionFootprint& footprint_;
  std::vector<OfCall> calls_;
};

}  // namespace

FunctionFootprint FunctionFootprint::Of(const Plan& plan, Trace trace, bool has_steered_steps,
                                        std::span<const uint32_t> part_starts) {
  FunctionFootprint footprint{.problems = plan.problems};
  for (Problem& problem : trace.problems) AddOnce(footprint.problems, std::move(problem));
  Builder builder(plan, footprint);
  builder.AddTouches(trace.touches);
  if (!has_steered_steps) builder.AddBounds();
  builder.Finish();
  CheckUbOrder(plan, InProgramOrder(trace.touches, plan.program.steps().size()), part_starts,
               footprint.problems);
  return footprint;
}

}  // namespace aicsim::isa::reg
