// Bandwidth that flows share max-min fairly: each gets an equal part, and what a flow cannot use
// goes to the others. Rates change at each arrival and departure, and at no other time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace aicsim::models {

// Times are in any one unit.
class FairChannel {
 public:
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  // `work` is the time that the flow needs of the whole channel. Its source is too slow to finish
  // before `earliest_end`, and if nothing holds it up it ends exactly then.
  void Add(double now, double work, double earliest_end, uint32_t flow);

  // When the next flow ends, unless another arrives first.
  double NextEnd() {
    if (stale_) Share();
    return next_end_;
  }
  // Moves on to NextEnd(), and removes that flow.
  uint32_t TakeEnded();

  // For an empty channel whose time starts again.
  void Restart() { now_ = 0; }

 private:
  struct Flow {
    double most;     // The share of the channel that its source can fill.
    double inverse;  // Of that.
    double end;      // Were it to have that share from now on.
    uint32_t id;
  };

  void Share();
  double FairShare() const;
  void AdvanceTo(double time);

  std::vector<Flow> flows_;
  double now_ = 0;
  double wanted_ = 0;  // The sum of what the flows can fill.
  double share_ = 1;   // No flow gets more.
  double next_end_ = kNever;
  size_t next_ = 0;
  bool stale_ = false;
};

}  // namespace aicsim::models
