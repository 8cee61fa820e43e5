#include "isa/reg/ub_order.h"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <utility>

#include "isa/arithmetic.h"
#include "isa/reg/ub_access.h"

namespace aicsim::isa::reg {
namespace {

bool IsStore(Traffic traffic) {
  return IsAnyOf(traffic, Traffic::kVectorStore, Traffic::kScalarStore);
}

bool Covers(Traffic named, Traffic traffic) {
  const bool is_vector = IsAnyOf(traffic, Traffic::kVectorStore, Traffic::kVectorLoad);
  return named == traffic || named == (is_vector ? Traffic::kVectorAll : Traffic::kScalarAll);
}

template <class Visit>
void ForEachSourceStep(const Step& step, Visit visit) {
  for (Slot slot = 0; slot < kSlots; ++slot) {
    if (step.operand(slot) != kNoResult) visit(StepOf(step.operand(slot)));
  }
}

// Which steps must be done before another can start.
class Order {
 public:
  explicit Order(std::span<const Step> steps)
      : steps_(steps),
        waits_(steps.size()),
        first_store_(steps.size(), UINT32_MAX),
        searched_(steps.size()) {
    FindWaits();
    for (auto index = static_cast<uint32_t>(steps.size()); index-- > 0;) {
      if (WritesUb(steps[index].opcode)) first_store_[index] = index;
      ForEachSourceStep(steps[index], [&](uint32_t source) {
        first_store_[source] = std::min(first_store_[source], first_store_[index]);
      });
    }
  }

  bool Holds(uint32_t first, uint32_t second) {
    constexpr uint32_t kShortSearch = 64;
    const Step& earlier = steps_[first];
    if (ShareVariable(earlier, steps_[second]) || first_store_[first] < waits_[second].stores)
      return true;
    if (ReadsUb(earlier.opcode) && first < waits_[second].loads) return true;
    // A load is done before the store that needs it, which later moves of that register follow.
    if (first_store_[first] < second && ShareVariable(steps_[first_store_[first]], steps_[second]))
      return true;
    if (KindOfResult(earlier, 0) == RegisterKind::kNone) return false;
    return (second - first > kShortSearch && IsInSourceRounds(first, second)) ||
           IsSource(first, second);
  }

 private:
  // The stores and the loads before these steps are done.
  struct Waits {
    uint32_t stores = 0;
    uint32_t loads = 0;

    void Add(const Waits& other) {
      stores = std::max(stores, other.stores);
      loads = std::max(loads, other.loads);
    }
  };

  static bool ShareVariable(const Step& a, const Step& b) {
    return std::ranges::any_of(a.variables, [&](uint16_t variable) {
      return variable != 0 && (variable == b.variables[0] || variable == b.variables[1]);
    });
  }

  void FindWaits() {
    constexpr Traffic kKinds[] = {Traffic::kVectorStore, Traffic::kVectorLoad};
    Waits of_next[2];  // By kind.
    Waits of_earlier[2];
    for (uint32_t index = 0; index < steps_.size(); ++index) {
      const Step& step = steps_[index];
      for (const Traffic first : kKinds) {
        for (const Traffic second : kKinds) {
          if (!Orders(step, first, second)) continue;
          of_next[Index(second)].Add(of_earlier[Index(first)]);
          of_next[Index(second)].Add(IsStore(first) ? Waits{index, 0} : Waits{0, index});
        }
      }
      ForEachSourceStep(step, [&](uint32_t source) { waits_[index].Add(waits_[source]); });
      if (!ReadsUb(step.opcode) && !WritesUb(step.opcode)) continue;
      waits_[index].Add(of_next[Index(TrafficOf(step))]);
      of_earlier[Index(TrafficOf(step))].Add(waits_[index]);
    }
  }

  bool IsSource(uint32_t first, uint32_t second) {
    ++search_;
    for (open_ = {second}; !open_.empty() && searched_[first] != search_;) {
      const uint32_t index = open_.back();
      open_.pop_back();
      ForEachSourceStep(steps_[index], [&](uint32_t source) {
        if (source >= first && std::exchange(searched_[source], search_) != search_)
          open_.push_back(source);
      });
    }
    return searched_[first] == search_;
  }

  // Saves a long search for each store that follows a sum over a whole loop. It may miss a source.
  bool IsInSourceRounds(uint32_t first, uint32_t second) {
    const uint16_t call = steps_[first].call;
    std::vector<Rounds>& rounds = source_rounds_[call];
    for (uint32_t count = 0; rounds.size() < steps_.size();) {
      const Step& step = steps_[rounds.size()];
      Rounds own;
      if (step.call == call) own = {count, count + 1};
      count = std::max(count, own.end);
      ForEachSourceStep(step, [&](uint32_t source) { own.Add(rounds[source]); });
      rounds.push_back(own);
    }
    return rounds[second].begin < rounds[first].end && rounds[first].end <= rounds[second].end;
  }

  // An unbroken run of the times that one call was made.
  struct Rounds {
    uint32_t begin = 0;
    uint32_t end = 0;

    void Add(const Rounds& other) {
      if (other.begin <= end && begin <= other.end) {
        *this = {std::min(begin, other.begin), std::max(end, other.end)};
      } else if (other.end > end) {
        *this = other;
      }
    }
  };

  std::span<const Step> steps_;
  std::vector<Waits> waits_;
  std::vector<uint32_t> first_store_;  // That is the step itself, or needs its result.
  std::vector<uint32_t> searched_;
  uint32_t search_ = 0;
  std::vector<uint32_t> open_;
  std::map<uint16_t, std::vector<Rounds>> source_rounds_;  // By call and step.
};

class OrderCheck {
 public:
  OrderCheck(const Plan& plan, std::span<const Touch> touches,
             std::span<const uint32_t> part_starts, std::vector<Problem>& problems)
      : plan_(plan), part_starts_(part_starts), problems_(problems) {
    for (const Touch& touch : touches) {
      if (!WritesUb(plan.step(touch.step).opcode)) continue;
      first_block_ = std::min(first_block_, touch.begin / kBlockBytes);
      end_block_ = std::max(end_block_, CeilDiv(touch.end, kBlockBytes));
    }
    if (first_block_ < end_block_) lists_.resize(end_block_ - first_block_);
  }

  void Visit(const Touch& touch) {
    const uint32_t end = std::min(CeilDiv(touch.end, kBlockBytes), end_block_);
    for (uint32_t block = std::max(touch.begin / kBlockBytes, first_block_); block < end; ++block) {
      const uint32_t start = block * kBlockBytes;
      const auto below = [=](uint32_t address) {
        return (uint64_t{1} << (std::clamp(address, start, start + kBlockBytes) - start)) - 1;
      };
      Visit(touch.step, block, static_cast<uint32_t>(below(touch.end) & ~below(touch.begin)));
    }
  }

 private:
  static constexpr uint32_t kEnd = UINT32_MAX;

  // The bytes of a block that a step was the last to write, or has read since.
  struct Mark {
    uint32_t step;
    uint32_t bytes;
    uint32_t next;
  };
  struct Lists {
    uint32_t writes = kEnd;
    uint32_t reads = kEnd;
  };

  void Visit(uint32_t index, uint32_t block, uint32_t bytes) {
    Lists& lists = lists_[block - first_block_];
    const bool writes = WritesUb(plan_.step(index).opcode);
    // A read between two writes stands for the first, which it was judged against.
    const uint32_t read = writes ? Meet(lists.reads, index, block, bytes, bytes) : 0;
    Meet(lists.writes, index, block, bytes & ~read, writes ? bytes : 0);
    uint32_t& list = writes ? lists.writes : lists.reads;
    marks_.push_back({index, bytes, list});
    list = static_cast<uint32_t>(marks_.size() - 1);
  }

  // Judges the marks on `bytes`, and returns which they cover.
  uint32_t Meet(uint32_t& list, uint32_t index, uint32_t block, uint32_t bytes, uint32_t erased) {
    uint32_t met = 0;
    for (uint32_t* link = &list; *link != kEnd;) {
      Mark& mark = marks_[*link];
      const uint32_t shared = mark.bytes & bytes;
      if (shared != 0 && mark.step != index) Judge(mark.step, index, block, shared);
      met |= shared;
      mark.bytes &= ~erased;
      if (mark.bytes == 0) {
        *link = mark.next;
      } else {
        link = &mark.next;
      }
    }
    return met;
  }

  void Judge(uint32_t first, uint32_t second, uint32_t block, uint32_t bytes) {
    if (!part_starts_.empty() && std::ranges::upper_bound(part_starts_, first) ==
                                     std::ranges::upper_bound(part_starts_, second))
      return;
    const Step& later = plan_.step(second);
    // The start of an unaligned load was fetched with its carry.
    const bool is_carried = later.opcode == Opcode::kLoadUnAlign && later.sources[0] != kNoResult &&
                            later.scalar % kBlockBytes != 0 && block == later.scalar / kBlockBytes;
    const uint32_t reader = is_carried ? StepOf(later.sources[0]) : second;
    if (std::exchange(last_judged_, {first, reader}) != std::pair(first, reader)) {
      if (!order_) order_.emplace(plan_.program.steps());
      // A raced load is followed each time. Other pairs of calls need only be found once.
      const bool is_known =
          WritesUb(later.opcode) && reported_.contains({plan_.step(first).call, later.call});
      last_is_race_ = !is_known && !plan_.step(reader).is_given &&
                      !(first < reader && order_->Holds(first, reader));
    }
    if (!last_is_race_) return;
    const auto [entry, is_new] = reported_.try_emplace({plan_.step(first).call, later.call});
    if (is_new) entry->second = Report(first, second, block, bytes, is_carried);
    if (WritesUb(later.opcode)) return;
    const uint32_t start = block * kBlockBytes;
    problems_[entry->second].raced_reads.push_back(
        {second, start + std::countr_zero(bytes),
         start + static_cast<uint32_t>(std::bit_width(bytes))});
  }

  // Returns the problem's place.
  size_t Report(uint32_t first, uint32_t second, uint32_t block, uint32_t bytes, bool is_carried) {
    const uint64_t begin = uint64_t{block} * kBlockBytes + std::countr_zero(bytes);
    Problem problem =
        MissingBarrier({plan_.CallOf(first), TrafficOf(plan_.step(first))},
                       {plan_.CallOf(second), TrafficOf(plan_.step(second))},
                       {begin, begin + std::countr_one(bytes >> std::countr_zero(bytes))});
    if (is_carried) problem.hint += ", and LoadUnAlignPre after it";
    const Problem& added = AddOnce(problems_, std::move(problem));
    return &added - problems_.data();
  }

  const Plan& plan_;
  std::span<const uint32_t> part_starts_;
  std::vector<Problem>& problems_;
  uint32_t first_block_ = UINT32_MAX;  // Of all that is written.
  uint32_t end_block_ = 0;
  std::vector<Lists> lists_;
  std::vector<Mark> marks_;
  std::optional<Order> order_;
  std::pair<uint32_t, uint32_t> last_judged_ = {kEnd, kEnd};
  bool last_is_race_ = false;
  std::map<std::pair<uint16_t, uint16_t>, size_t> reported_;  // By calls: the problem's place.
};

}  // namespace

bool Orders(const Step& barrier, Traffic first, Traffic second) {
  return barrier.opcode == Opcode::kBarrier && Covers(static_cast<Traffic>(barrier.mode), first) &&
         Covers(static_cast<Traffic>(barrier.part), second);
}

Problem MissingBarrier(const Accessor& first, const Accessor& second, ByteRange bytes) {
  constexpr const char* kNames[] = {"VEC_STORE", "VEC_LOAD", "SCALAR_STORE", "SCALAR_LOAD"};
  const auto noun = [](const Accessor& side) { return IsStore(side.traffic) ? "write" : "read"; };
  const auto label = [](const Accessor& side) {
    return IsStore(side.traffic) ? "V writes here" : "V reads here";
  };
  // Shipped operators and libraries rely on a store never passing an earlier load.
  const bool reads_first =
      first.traffic == Traffic::kVectorLoad && second.traffic == Traffic::kVectorStore;
  return {.severity = reads_first ? Severity::kWarning : Severity::kError,
          .kind = FaultKind::kRace,
          .message = fmt::format(
              "{0} after {1} in UB [{2:#x}, {3:#x}): {4} {1}s, {5} {0}s, {6}", noun(second),
              noun(first), bytes.begin, bytes.end, first.call.name, second.call.name,
              reads_first ? "without the barrier that the manual asks for, but the read comes first"
                          : "and nothing orders them inside the vector function"),
          .hint = fmt::format("add LocalMemBar<MemType::{}, MemType::{}>() between them",
                              kNames[Index(first.traffic)], kNames[Index(second.traffic)]),
          .site = second.call.site,
          .label = label(second),
          .earlier_site = first.call.site,
          .earlier_label = label(first)};
}

void CheckUbOrder(const Plan& plan, std::span<const Touch> touches,
                  std::span<const uint32_t> part_starts, std::vector<Problem>& problems) {
  OrderCheck check(plan, touches, part_starts, problems);
  for (const Touch& touch : touches) check.Visit(touch);
}

}  // namespace aicsim::isa::reg
