// The protocol of a copy between the cube core and the vector cores. Each target buffer has one
// cross-core flag, which says "ready" towards the core that owns it and "free" back.
#pragma once

#include <functional>
#include <map>

#include "kernels/asctile/sync.h"

namespace aicsim::asctile {

class Handoffs {
 public:
  Handoffs(const std::vector<Buffer>& buffers, Sync& sync) : buffers_(buffers), sync_(sync) {}

  // `move` is given the vector core at the other end, or the one that runs it.
  void Send(const Node& copy, int source, int target, const std::function<void(int)>& move);
  void Receive(const Node& copy, int target, isa::Pipe reader);
  // Does nothing unless the buffer holds something that was received.
  void Free(int target);
  // Leaves no flag set.
  void Finish();

 private:
  void AwaitFree(const Node& copy, int flag) const;

  const std::vector<Buffer>& buffers_;
  Sync& sync_;
  std::map<int, const Node*> sent_;      // By target: the copies whose "free" is still to come.
  std::map<int, const Node*> received_;  // By target: the copies whose "free" is still to be said.
};

}  // namespace aicsim::asctile
