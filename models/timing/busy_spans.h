// When a unit has lately been at work, or is timed to be. Other units ask, to learn if they meet
// it.
#pragma once

#include <algorithm>
#include <deque>

#include "models/timing/cost.h"

namespace aicsim::models {

class BusySpans {
 public:
  void Restart() { spans_.clear(); }

  // In order of `begin`. Work with no gap before it joins the last span.
  void Add(Cycles begin, Cycles end) {
    if (!spans_.empty() && begin <= spans_.back().end) {
      spans_.back().end = std::max(spans_.back().end, end);
      return;
    }
    if (spans_.size() == kMostSpans) spans_.pop_front();
    spans_.push_back({begin, end});
  }

  // The first moment from `time` on at which the unit is idle.
  Cycles NextIdle(Cycles time) const {
    const auto span = FirstAfter(time);
    return span != spans_.end() && span->begin <= time ? span->end : time;
  }

  Cycles BusyBetween(Cycles begin, Cycles end) const {
    Cycles busy = 0;
    for (auto span = FirstAfter(begin); span != spans_.end() && span->begin < end; ++span)
      busy += std::min(span->end, end) - std::max(span->begin, begin);
    return busy;
  }

 private:
  // Far more than a pipe's queue lets it run ahead of the others.
  static constexpr size_t kMostSpans = 256;

  struct Span {
    Cycles begin;
    Cycles end;
  };

  // Searches from the back, as questions are about the present.
  std::deque<Span>::const_iterator FirstAfter(Cycles time) const {
    const auto over = [time](const Span& span) { return span.end <= time; };
    return std::find_if(spans_.rbegin(), spans_.rend(), over).base();
  }

  std::deque<Span> spans_;
};

}  // namespace aicsim::models
