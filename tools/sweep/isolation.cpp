#include "tools/sweep/isolation.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <system_error>

namespace aicsim::sweep {
namespace {

// A file in memory that cannot grow, since a runaway program may print without end.
class Capture {
 public:
  Capture() : descriptor_(memfd_create("aicsim", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
    constexpr off_t kMostBytes = 64 << 20;
    if (ftruncate(descriptor_, kMostBytes) != 0 ||
        fcntl(descriptor_, F_ADD_SEALS, F_SEAL_GROW) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot capture a point's output");
  }
  Capture(const Capture&) = delete;
  ~Capture() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string Read() const {
    std::string text(std::max<off_t>(lseek(descriptor_, 0, SEEK_CUR), 0), '\0');
    text.resize(std::max<ssize_t>(pread(descriptor_, text.data(), text.size(), 0), 0));
    return text;
  }

 private:
  int descriptor_;
};

int alarm_descriptor = -1;

void EndGroup(int /*signal*/) {
  [[maybe_unused]] const ssize_t written = write(alarm_descriptor, "!", 1);
  kill(-getpid(), SIGKILL);
}

}  // namespace

Isolated RunIsolated(const std::function<std::string()>& task) {
  const Capture output, errors, alarms;
  Isolated isolated;
  sim::WorkerPool pool(1);
  pool.Submit(
      [&] {
        setpgid(0, 0);
        alarm_descriptor = alarms.descriptor();
        std::signal(SIGALRM, EndGroup);
        prctl(PR_SET_PDEATHSIG, SIGALRM);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(output.descriptor(), STDOUT_FILENO);
        dup2(errors.descriptor(), STDERR_FILENO);
        return task();
      },
      [&](sim::TaskResult result) { isolated.task = std::move(result); });
  pool.WaitForAll();
  isolated.timed_out = !alarms.Read().empty();
  isolated.output = output.Read();
  isolated.errors = errors.Read();
  return isolated;
}

void StartTimeout(double seconds) {
  double whole = 0;
  const double fraction = std::modf(seconds, &whole);
  itimerval timer = {};
  timer.it_value = {static_cast<time_t>(whole), static_cast<suseconds_t>(fraction * 1e6)};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void WithoutTimeout(const std::function<void()>& wait) {
  const itimerval stopped = {};
  itimerval left = {};
  setitimer(ITIMER_REAL, &stopped, &left);
  wait();
  setitimer(ITIMER_REAL, &left, nullptr);
}

}  // namespace aicsim::sweep
