#include "tools/cli/program.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "isa/errors.h"
#include "sim/io/install_paths.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session_environment.h"

namespace aicsim::cli {
namespace {

// A file in memory, which a child can write to by name.
class Mailbox {
 public:
  Mailbox() : descriptor_(memfd_create("aicsim", MFD_CLOEXEC)) {}
  ~Mailbox() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string path() const { return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_); }
  std::string Read() const { return sim::ReadFile(path(), 1 << 28); }

 private:
  int descriptor_;
};

std::string CompilerPath() { return (sim::InstallPrefix() / "bin" / "aicsim-cc").string(); }

// Returns only on failure, with the message.
std::string Execute(std::vector<std::string> command) {
  std::vector<char*> arguments;
  for (std::string& argument : command) arguments.push_back(argument.data());
  arguments.push_back(nullptr);
  execv(arguments.front(), arguments.data());
  return fmt::format("cannot run {}: {}", command.front(), std::strerror(errno));
}

// While this lives, an interrupt ends the child, which then still reports, and not this process.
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

// Returns the status of waitpid.
int RunChild(const std::vector<std::string>& command, int output, bool outlives_interrupts) {
  const Mailbox failure;
  const pid_t child = fork();
  if (child < 0) throw InputError(fmt::format("cannot start a process: {}", std::strerror(errno)));
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(output, STDOUT_FILENO);
    dprintf(failure.descriptor(), "%s", Execute(command).c_str());
    _exit(1);
  }
  std::optional<InterruptsPassedOn> interrupts;
  if (outlives_interrupts) interrupts.emplace(child);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (const std::string message = failure.Read(); !message.empty()) throw InputError(message);
  return status;
}

std::string Ending(int status) {
  return WIFSIGNALED(status) ? fmt::format("was ended by a signal: {}", strsignal(WTERMSIG(status)))
                             : fmt::format("exited with status {}", WEXITSTATUS(status));
}

}  // namespace

void BecomeCompiler(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), CompilerPath());
  throw InputError(Execute(std::move(arguments)));
}

std::optional<std::string> Compile(std::vector<std::string> flags_and_sources, isa::Arch arch) {
  flags_and_sources.insert(
      flags_and_sources.begin(),
      {CompilerPath(), "--cached", fmt::format("--npu-arch=dav-{}", isa::Index(arch))});
  const Mailbox output;
  const int status =
      RunChild(flags_and_sources, output.descriptor(), /*outlives_interrupts=*/false);
  if (WIFSIGNALED(status)) throw InputError("the compiler " + Ending(status));
  if (status != 0) return std::nullopt;
  return std::string(sim::Trim(output.Read()));
}

sim::ExitStatus RunProgram(const std::vector<std::string>& command,
                           const sim::SessionOptions& options) {
  const Mailbox session_status;
  const Mailbox unprinted;
  sim::ExportToEnvironment(options);
  setenv(sim::kUnprintedFileVariable, unprinted.path().c_str(), 1);
  setenv(sim::kStatusFileVariable, session_status.path().c_str(), 1);
  const int status = RunChild(command, STDOUT_FILENO, /*outlives_interrupts=*/true);
  std::string notes = session_status.Read();
  const auto count = [&](int mark) { return std::ranges::count(notes, mark); };
  const bool is_lost = count(sim::kSessionOpened) > count(sim::kSessionReported);
  if (const std::string left = is_lost ? unprinted.Read() : ""; !left.empty()) {
    notes += left.front();
    std::fputs(left.c_str() + 1, stderr);
  }
  if (status != 0 &&
      (is_lost || count('0' + sim::kExitFault) + count('0' + sim::kExitBadInput) == 0))
    fmt::print(stderr, "aicsim: the program {}\n", Ending(status));
  // An earlier run's summary must not pass for this one's.
  if (is_lost || notes.empty()) {
    sim::Session stand_in(options);
    if (is_lost || status != 0)
      stand_in.record().cut_short_by = "the end of the program, which left no results";
    if (is_lost) {
      std::fputs("aicsim: the program left no results; any findings so far are printed above\n",
                 stderr);
    } else {
      sim::PrintResults(stand_in, stderr);
    }
    stand_in.WriteOutputs();
  }
  for (const sim::ExitStatus worst : {sim::kExitFault, sim::kExitBadInput}) {
    if (count('0' + worst) > 0) return worst;
  }
  return status != 0 || is_lost ? sim::kExitWrong : sim::kExitFine;
}

}  // namespace aicsim::cli
