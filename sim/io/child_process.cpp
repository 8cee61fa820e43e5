#include "sim/io/child_process.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>

#include "sim/io/user_text.h"

namespace aicsim::sim {
namespace {

// Returns only on failure, with the message.
std::string Execute(std::vector<std::string> command) {
  std::vector<char*> arguments;
  for (std::string& argument : command) arguments.push_back(argument.data());
  arguments.push_back(nullptr);
  execv(arguments.front(), arguments.data());
  return fmt::format("cannot run {}: {}", command.front(), std::strerror(errno));
}

class InterruptsPassedOn {
 public:
  explicit InterruptsPassedOn(pid_t child) {
    child_ = child;
    for (size_t i = 0; i < kSignals.size(); ++i)
      earlier_[i] = std::signal(kSignals[i], [](int signal) { kill(child_, signal); });
  }
  ~InterruptsPassedOn() {
    for (size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals[i], earlier_[i]);
  }

 private:
  static constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};
  static inline pid_t child_ = 0;
  std::array<sighandler_t, kSignals.size()> earlier_{};
};

}  // namespace

Mailbox::Mailbox() : descriptor_(memfd_create("aicsim", MFD_CLOEXEC)) {}
Mailbox::~Mailbox() { close(descriptor_); }

std::string Mailbox::path() const { return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_); }
std::string Mailbox::Read() const { return ReadFile(path(), 1 << 28); }

int RunChild(const std::vector<std::string>& command, const ChildOptions& options) {
  const Mailbox failure;
  const pid_t child = fork();
  if (child < 0) throw InputError(fmt::format("cannot start a process: {}", std::strerror(errno)));
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(options.output, STDOUT_FILENO);
    dup2(options.errors, STDERR_FILENO);
    const bool is_in_place = options.folder.empty() || chdir(options.folder.c_str()) == 0;
    const std::string why =
        is_in_place ? Execute(command) : "cannot enter " + options.folder.string();
    dprintf(failure.descriptor(), "%s", why.c_str());
    _exit(1);
  }
  std::optional<InterruptsPassedOn> interrupts;
  if (options.outlives_interrupts) interrupts.emplace(child);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (const std::string message = failure.Read(); !message.empty()) throw InputError(message);
  return status;
}

void Become(const std::vector<std::string>& command) { throw InputError(Execute(command)); }

std::string Ending(int status) {
  return WIFSIGNALED(status) ? fmt::format("was ended by a signal: {}", strsignal(WTERMSIG(status)))
                             : fmt::format("exited with status {}", WEXITSTATUS(status));
}

}  // namespace aicsim::sim
