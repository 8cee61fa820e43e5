// The time of vector functions. It is remembered by shape, so a repeat costs the host one hash.
#pragma once

#include <array>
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
  // Saves the hash, for a program that is the only one with this number.
  const FunctionTime& Time(const isa::reg::Program& program, uint64_t number);
  size_t shapes() const { return times_.size(); }

 private:
  const FunctionTime& TimeOfShape(const isa::reg::Program& program, uint64_t shape);

  const Platform& platform_;
  std::unordered_map<uint64_t, FunctionTime> times_;
  // Of recent numbers.
  std::array<std::pair<uint64_t, uint64_t>, 1024> shapes_ = {};
};

}  // namespace aicsim::models::vf
