// The Session of a compiled program: opened on first use, and reported when the process exits.
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <exception>
#include <utility>

#include "isa/errors.h"
#include "sim/io/summary.h"
#include "sim/runtime/session_environment.h"

namespace aicsim::sim {
namespace {

// Never destroyed: the program's static destructors may still free device memory.
Session* process_session = nullptr;
pid_t owner = 0;
bool reported = false;
std::terminate_handler earlier_terminate = nullptr;

void PrintError(const InputError& error) {
  std::fflush(stdout);
  fmt::print(stderr, "aicsim: error: {}\n", error.what());
}

// Returns `status`, or what the session has to say if that is worse.
ExitStatus Report(ExitStatus status) {
  reported = true;
  if (process_session) {
    status = std::max(status, process_session->exit_status());
    PrintResults(*process_session, stderr);
    try {
      process_session->WriteOutputs();
    } catch (const InputError& error) {
      PrintError(error);
      status = std::max(status, kExitBadInput);
    }
  }
  const char* status_file = std::getenv(kStatusFileVariable);
  if (FILE* file = status_file ? std::fopen(status_file, "a") : nullptr) {
    std::fputc('0' + status, file);
    std::fclose(file);
  }
  return status;
}

[[noreturn]] void ExitFor(const InputError& error) {
  PrintError(error);
  std::exit(Report(kExitBadInput));
}

void ReportAtExit() {
  if (reported || getpid() != owner) return;
  // glibc lets a handler call exit: the other handlers still run, and the new status stands.
  if (const ExitStatus status = Report(kExitFine)) std::exit(status);
}

[[noreturn]] void OnTerminate() {
  try {
    if (std::current_exception()) throw;
  } catch (const InputError& error) {
    ExitFor(error);
  } catch (...) {
    earlier_terminate();
  }
  earlier_terminate();
  std::abort();
}

Session& CurrentSession() {
  if (Session* session = Session::Current()) return *session;
  try {
    process_session = new Session(OptionsFromEnvironment());
  } catch (const InputError& error) {
    ExitFor(error);
  }
  owner = getpid();
  earlier_terminate = std::set_terminate(OnTerminate);
  std::atexit(ReportAtExit);
  return *process_session;
}

}  // namespace

Device& CurrentDevice() { return CurrentSession().device(); }

void LaunchOnCurrentDevice(const models::Kernel& kernel, uint32_t blocks) {
  Session& session = CurrentSession();
  if (&session != process_session) {
    session.device().Launch(kernel, blocks);
    return;
  }
  try {
    session.device().Launch(kernel, blocks);
  } catch (const KernelFault&) {
    std::exit(Report(kExitFault));
  } catch (const InputError& error) {
    ExitFor(error);
  }
  // Handlers run last to first, so this puts the report before the end of statics that the launch
  // has made.
  std::atexit(ReportAtExit);
}

}  // namespace aicsim::sim
