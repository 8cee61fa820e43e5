// Fills that put into UB what the same fill left there. A reader gets the same before and after.
#pragma once

#include <cstring>

#include "isa/memories.h"
#include "sim/checker/local_history.h"

namespace aicsim::sim {

class Refills {
 public:
  static bool IsFill(const models::Event& event) {
    const auto* work = std::get_if<isa::VectorWork>(&event.description->work);
    return work != nullptr && work->op == isa::VectorOp::kDuplicate && event.memories != nullptr &&
           event.description->accesses.size() == 1;
  }

  // Of a fill that has just been computed. `ub` has all accesses but the refills.
  bool Repeats(const models::Event& fill, const LocalHistory& ub) {
    const isa::Access& target = fill.description->accesses.front();
    uint64_t value = 0;  // As wide as any element.
    std::memcpy(&value, fill.memories->At(target.at),
                std::min<size_t>(sizeof(value), target.bursts.length));
    if (value == value_ && target.begin() == address_ && SameBursts(target.bursts, bursts_) &&
        ub.IsUntouchedSince(fill.core, stamp_, {target.begin(), target.end()}))
      return true;
    value_ = value;
    address_ = target.begin();
    bursts_ = target.bursts;
    stamp_ = static_cast<Stamp>(fill.sequence);
    return false;
  }

  LocalHistory history;

 private:
  // Of the last fill that was no repeat.
  uint64_t value_ = 0;
  uint64_t address_ = 0;
  isa::Bursts bursts_;
  Stamp stamp_ = 0;
};

}  // namespace aicsim::sim
