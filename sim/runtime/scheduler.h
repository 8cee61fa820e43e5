// Hands the streams' tasks to their devices, and simulates only as far as the host waits.
#pragma once

#include <map>
#include <vector>

#include "sim/runtime/stream.h"
#include "sim/runtime/stream_races.h"

namespace aicsim::sim {

class Scheduler {
 public:
  // As on a board, the host waits for room in a full stream.
  static constexpr size_t kStreamDepth = 1024;

  explicit Scheduler(StreamRaces& races) : races_(races) {}

  // Starts the task if nothing is ahead of it.
  void Enqueue(Stream& stream, Task task);

  void Finish(Stream& stream);
  void Finish(const EventRecord& record);
  void Finish(Device& device);
  void FinishAll();

  bool idle() const { return busy_.empty(); }
  // Whether all that is still queued is ordered after that task.
  bool AllFollow(uint32_t stream, TaskNumber task) const;
  // True for code that a kernel calls.
  bool simulating() const { return simulating_; }

 private:
  void RunUntil(Device& device, const std::function<bool()>& done);
  Device* NextToRun(Device& device, std::vector<const Device*>& asked) const;
  void StartTasks();
  void StartFirstTask(Stream& stream);
  void StartLaunch(Stream& stream, LaunchTask launch, models::Cycles earliest);
  void EndFirstTask(Stream& stream, models::Cycles end);

  StreamRaces& races_;
  std::map<TaskNumber, Stream*> busy_;  // By their first task.
  bool simulating_ = false;
};

}  // namespace aicsim::sim
