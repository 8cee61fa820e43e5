// The units of code that a core holds. It keeps them from launch to launch, and drops the least
// recently used.
#pragma once

#include <vector>

#include "models/memory/code_map.h"

namespace aicsim::models {

class Scalar;

class InstructionCache {
 public:
  explicit InstructionCache(Scalar& scalar) : scalar_(scalar) {}

  void BeginBlock();
  // Runs the piece of code that ends in `event`, and returns the stall.
  Cycles Run(const Event& event, uint64_t instructions);
  // Starts fetching this much code beyond the unit that is running.
  void Preload(int64_t bytes);
  bool is_preloading() const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Held {
    const CodeImage* image;
    uint32_t unit;
    Cycles ready;  // In device time.
  };

  // When the unit is in the cache, if asked for at `now`. Both are in device time.
  Cycles Fetch(uint32_t unit, Cycles now);
  Cycles Miss(uint32_t unit, Cycles now);
  Cycles Now() const;
  size_t Capacity() const;

  Scalar& scalar_;
  CodeImage* image_ = nullptr;
  uint32_t running_ = kNone;
  Cycles port_free_ = 0;
  std::vector<Held> held_;  // The most recently used first.
};

}  // namespace aicsim::models
