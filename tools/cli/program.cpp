#include "tools/cli/program.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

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
  std::string Read() const { return sim::ReadFile(path(), 1 << 20); }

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

// Returns the status of waitpid.
int RunChild(const std::vector<std::string>& command, int output = STDOUT_FILENO) {
  const Mailbox failure;
  const pid_t child = fork();
  if (child < 0) throw InputError(fmt::format("cannot start a process: {}", std::strerror(errno)));
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(output, STDOUT_FILENO);
    dprintf(failure.descriptor(), "%s", Execute(command).c_str());
    _exit(1);
  }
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
  const int status = RunChild(flags_and_sources, output.descriptor());
  if (WIFSIGNALED(status)) throw InputError("the compiler " + Ending(status));
  if (status != 0) return std::nullopt;
  return std::string(sim::Trim(output.Read()));
}

sim::ExitStatus RunProgram(const std::vector<std::string>& command,
                           const sim::SessionOptions& options) {
  const Mailbox session_status;
  sim::ExportToEnvironment(options);
  setenv(sim::kStatusFileVariable, session_status.path().c_str(), 1);
  const int status = RunChild(command);
  const std::string reported = session_status.Read();
  for (const sim::ExitStatus worst : {sim::kExitFault, sim::kExitBadInput}) {
    if (reported.find(static_cast<char>('0' + worst)) != std::string::npos) return worst;
  }
  if (status != 0) {
    fmt::print(stderr, "aicsim: the program {}{}\n", Ending(status),
               reported.empty() ? "; it left no results" : "");
    return sim::kExitWrong;
  }
  if (reported.empty()) {
    const sim::Session unused_by_the_program(options);
    sim::PrintResults(unused_by_the_program, stderr);
    unused_by_the_program.WriteOutputs();
  }
  return sim::kExitFine;
}

}  // namespace aicsim::cli
