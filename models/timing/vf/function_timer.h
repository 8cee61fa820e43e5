// The time of vector functions. It is remembered by shape, so a repeat costs the host one hash.
#pragma once

#include <unordered_map>

#include "models/timing/vf/function_time.h"

namespace aicsim::isa::reg {
class Program;
}
namespace aicsim::models {
struct Platform;
}

namespace aicsim::models::vf {

FunctionTime TimeFunction(const Platform& platform, const isa::reg::Program& program);

class FunctionTimer {
 public:
  explicit FunctionTimer(const Platform& platform) : platform_(platform) {}

  // Valid until the next call.
  const FunctionTime& Time(const isa::reg::Program& program);
  size_t shapes() const { return times_.size(); }

 private:
  const Platform& platform_;
  std::unordered_map<uint64_t, FunctionTime> times_;
};

}  // namespace aicsim::models::vf
