#include "sim/runtime/worker_pool.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

namespace aicsim::sim {
namespace {

constexpr int kTaskThrew = 70;

[[noreturn]] void RunTask(const std::function<std::string()>& task, int pipe, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  int status = 0;
  std::string text;
  try {
    text = task();
  } catch (const std::exception& error) {
    status = kTaskThrew;
    text = error.what();
  }
  FILE* stream = fdopen(pipe, "w");
  std::fwrite(text.data(), 1, text.size(), stream);
  // The exit handlers belong to the parent.
  _exit(std::fflush(nullptr) == 0 ? status : 1);
}

TaskResult ResultOf(int status, std::string text) {
  if (WIFSIGNALED(status)) {
    return {false, fmt::format("the worker died: {}", strsignal(WTERMSIG(status)))};
  }
  const int code = WEXITSTATUS(status);
  if (code == 0 || code == kTaskThrew) return {code == 0, std::move(text)};
  return {false, fmt::format("the worker exited with status {}", code)};
}

}  // namespace

int HostCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

WorkerPool::WorkerPool(int workers) : limit_(workers > 0 ? workers : HostCores()) {}

WorkerPool::~WorkerPool() {
  for (const Worker& worker : running_) {
    kill(worker.process, SIGKILL);
    waitpid(worker.process, nullptr, 0);
    close(worker.pipe);
  }
}

void WorkerPool::Submit(const std::function<std::string()>& task,
                        std::function<void(TaskResult)> done) {
  while (running_.size() >= limit_) WaitForOne();
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  std::fflush(nullptr);
  const pid_t parent = getpid();
  const pid_t process = fork();
  if (process < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (process == 0) RunTask(task, ends[1], parent);
  close(ends[1]);
  running_.push_back({process, ends[0], {}, std::move(done)});
}

void WorkerPool::WaitForAll() {
  while (!running_.empty()) WaitForOne();
}

void WorkerPool::WaitForOne() {
  std::vector<pollfd> pipes;
  for (const Worker& worker : running_) pipes.push_back({worker.pipe, POLLIN, 0});
  for (;;) {
    if (poll(pipes.data(), pipes.size(), -1) < 0) continue;
    for (size_t i = 0; i < pipes.size(); ++i) {
      if (pipes[i].revents == 0) continue;
      char piece[16384];
      const ssize_t bytes = read(pipes[i].fd, piece, sizeof piece);
      if (bytes > 0) running_[i].text.append(piece, bytes);
      if (bytes != 0) continue;
      Worker worker = std::move(running_[i]);
      running_.erase(running_.begin() + static_cast<ptrdiff_t>(i));
      close(worker.pipe);
      int status = 0;
      while (waitpid(worker.process, &status, 0) < 0 && errno == EINTR) continue;
      worker.done(ResultOf(status, std::move(worker.text)));
      return;
    }
  }
}

}  // namespace aicsim::sim
