// What a task, or the host, is ordered after: a vector clock over the streams.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace aicsim::sim {

// Counts from 1 over all streams, so it is also the host's step at which the task was queued.
using TaskNumber = uint64_t;

// A destroyed stream's number is used again. That is sound, because the host has waited for all of
// its tasks, and the next stream's tasks have higher numbers.
class StreamClock {
 public:
  bool Follows(uint32_t stream, TaskNumber task) const {
    return stream < latest_.size() && task <= latest_[stream];
  }

  void Add(uint32_t stream, TaskNumber task) {
    if (stream >= latest_.size()) latest_.resize(stream + 1);
    latest_[stream] = std::max(latest_[stream], task);
  }

  void Join(const StreamClock& other) {
    for (uint32_t stream = other.latest_.size(); stream-- > 0;) Add(stream, other.latest_[stream]);
  }

 private:
  std::vector<TaskNumber> latest_;  // By stream.
};

}  // namespace aicsim::sim
