// Runs simulations side by side. A process holds one Device, so each task gets a process.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace aicsim::sim {

// The cores that this process may run on.
int HostCores();

struct TaskResult {
  bool ok = false;
  std::string text;  // What the task returned; else its exception's message, or how it died.
};

// Tasks run in forks of the caller, which must hold no Device and have started no threads.
// A task sees the caller's memory as it was at Submit; `done` runs in the caller.
class WorkerPool {
 public:
  explicit WorkerPool(int workers = 0);  // 0 takes HostCores().
  ~WorkerPool();                         // Kills what still runs.

  // Blocks while every worker is busy.
  void Submit(const std::function<std::string()>& task, std::function<void(TaskResult)> done);
  void WaitForAll();

 private:
  struct Worker {
    int process;
    int pipe;
    std::string text;
    std::function<void(TaskResult)> done;
  };

  void WaitForOne();

  size_t limit_;
  std::vector<Worker> running_;
};

}  // namespace aicsim::sim
