// One line on standard error that rewrites itself.
#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

namespace aicsim::sim {

// Shows only on a terminal, and only once the work has lasted half a second.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine() { Clear(); }

  bool enabled() const { return enabled_; }
  // Whether Show would draw now. It draws ten times a second at most.
  bool due() const { return enabled_ && Clock::now() >= next_; }

  void Show(std::string_view text);
  // With a bar and the time left.
  void Show(std::string_view label, size_t done, size_t total);
  void Clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool enabled_;
  bool drawn_ = false;
  Clock::time_point start_;
  Clock::time_point next_;
};

}  // namespace aicsim::sim
