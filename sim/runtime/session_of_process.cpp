// The Session of a compiled program: opened on first use, and reported when the process exits.
#include <cxxabi.h>
#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <mutex>
#include <thread>
#include <utility>

#include "isa/errors.h"
#include "sim/io/summary.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/memory_model.h"
#include "sim/runtime/platform_scope.h"
#include "sim/runtime/process_endings.h"
#include "sim/runtime/session_environment.h"

namespace aicsim::sim {
namespace {

void AtExit();

// Handlers run last to first, so this puts AtExit before the end of the statics made so far. It
// withdraws its earlier handler, since each would keep memory until the process ends.
void MoveAtExitFirst() {
  static char owner;
  static constinit thread_local bool withdrawing = false;
  withdrawing = true;
  abi::__cxa_finalize(&owner);
  withdrawing = false;
  abi::__cxa_atexit(
      [](void*) {
        if (!withdrawing) AtExit();
      },
      nullptr, &owner);
}

// For `aicsim run`.
void Note(char mark) {
  const char* status_file = std::getenv(kStatusFileVariable);
  if (FILE* file = status_file ? std::fopen(status_file, "a") : nullptr) {
    std::fputc(mark, file);
    std::fclose(file);
  }
}

void NoteStatus(ExitStatus status) { Note(static_cast<char>('0' + status)); }

struct Process : models::Observer {
  Session* session = nullptr;
  pid_t owner = 0;
  bool reported = false;
  bool throws_faults = false;
  std::pair<size_t, bool> findings_seen;
  std::vector<models::Finding> printed;
  std::terminate_handler earlier_terminate = nullptr;
  std::mutex opening;
  models::MemoryBinder bind_memory;

  // Later work may still turn an error into a warning, so most findings wait for the end.
  void PrintNewFindings() {
    const std::vector<models::Finding> findings = Unprinted();
    PrintFindings(findings);
    printed.insert(printed.end(), findings.begin(), findings.end());
  }

  std::vector<models::Finding> Unprinted() const {
    std::vector<models::Finding> findings = session->verdict().findings;
    std::erase_if(findings, [this](const models::Finding& finding) {
      return std::ranges::any_of(printed, [&](const models::Finding& earlier) {
        return earlier.severity == finding.severity && earlier.message == finding.message &&
               std::ranges::equal(earlier.locations, finding.locations, {}, &models::Location::site,
                                  &models::Location::site);
      });
    });
    return findings;
  }

  bool FindingsHaveChanged() {
    const models::Findings& findings = session->device().findings();
    const std::pair now(findings.all().size(), findings.has_error());
    return std::exchange(findings_seen, now) != now;
  }

  // Keeps the findings safe from an end that no handler sees.
  void SecureFindings(bool print) {
    if (!FindingsHaveChanged() && !print) return;
    // A forked child makes no report.
    if (print || getpid() != owner) {
      PrintNewFindings();
      if (session->exit_status() == kExitFault) NoteStatus(kExitFault);
    } else if (std::exchange(reported, false)) {  // A static's destructor has made one since.
      std::atexit(AtExit);
    }
    if (const char* path = std::getenv(kUnprintedFileVariable))
      std::ofstream(path) << static_cast<char>('0' + session->exit_status())
                          << FindingsText(Unprinted());
  }

  void OnEvent(const models::Event& /*event*/) override { EndIfInterrupted(); }

  void OnLaunchEnd(models::Cycles /*duration*/, bool completed) override {
    MoveAtExitFirst();  // The report may use statics that the launch has made.
    SecureFindings(/*print=*/!completed);
  }
};

// Never destroyed: the program's static destructors may still free device memory.
Process& ThisProcess() {
  static auto* process = new Process;
  return *process;
}

void PrintError(const InputError& error) {
  std::fflush(stdout);
  fmt::print(stderr, "aicsim: error: {}\n", error.what());
}

// Returns the status that this calls for.
ExitStatus FinishQueuedWork() {
  if (ThisProcess().session == nullptr) return kExitFine;
  const LockedRuntime runtime(ThisProcess().session->runtime());
  try {
    if (!runtime->scheduler().simulating()) runtime->scheduler().FinishAll();
  } catch (const InputError& error) {
    PrintError(error);
    return kExitBadInput;
  }
  return kExitFine;
}

// Returns `status`, or what the session has to say if that is worse.
ExitStatus Report(ExitStatus status) {
  Process& process = ThisProcess();
  if (process.session) {
    const LockedRuntime others_wait(process.session->runtime());
    process.reported = true;
    if (!others_wait->scheduler().idle() || others_wait->scheduler().simulating()) {
      std::string& cause = process.session->record().cut_short_by;
      if (cause.empty()) cause = "an exit before all launches had ended";
      others_wait->GiveUpLaunches();
    }
    status = std::max(status, process.session->exit_status());
    process.FindingsHaveChanged();
    process.PrintNewFindings();
    PrintSummary(*process.session, stderr);
    try {
      process.session->WriteOutputs();
    } catch (const InputError& error) {
      PrintError(error);
      status = std::max(status, kExitBadInput);
    }
  }
  process.reported = true;
  NoteStatus(status);
  Note(kSessionReported);
  return status;
}

[[noreturn]] void ExitFor(const InputError& error) {
  FinishQueuedWork();
  PrintError(error);
  if (Session* session = ThisProcess().session) session->record().cut_short_by = "bad input";
  std::exit(Report(kExitBadInput));
}

bool HasQueuedWork() {
  const LockedRuntime runtime(ThisProcess().session->runtime());
  return !runtime->scheduler().idle() && !runtime->scheduler().simulating();
}

void AtExit() {
  if (ThisProcess().reported) return;
  ExitStatus status = kExitFine;
  // This thread's thread_local objects are gone by now, and the simulation needs some.
  if (HasQueuedWork()) std::thread([&] { status = FinishQueuedWork(); }).join();
  if (getpid() != ThisProcess().owner) return;
  status = Report(status);
  // glibc lets a handler call exit: the other handlers still run, and the new status stands.
  if (status != kExitFine) std::exit(status);
}

[[noreturn]] void OnTerminate() {
  try {
    if (std::current_exception()) throw;
  } catch (const InputError& error) {
    ExitFor(error);
  } catch (...) {
    ThisProcess().session->record().cut_short_by = "an uncaught exception";
    ThisProcess().earlier_terminate();
  }
  ThisProcess().earlier_terminate();
  std::abort();
}

Session& CurrentSession() try {
  Process& process = ThisProcess();
  const std::scoped_lock lock(process.opening);
  if (Session* session = Session::Current()) return *session;
  SessionOptions options = OptionsFromEnvironment();
  options.device.bind_memory = process.bind_memory;
  process.session = new Session(options);
  process.session->device().AddObserver(process);
  process.owner = getpid();
  process.earlier_terminate = std::set_terminate(OnTerminate);
  std::atexit(AtExit);
  Note(kSessionOpened);
  CatchEndings();
  process.session->runtime().GuardMemory([] {
    ThisProcess().SecureFindings(/*print=*/false);
    EndIfInterrupted();
  });
  // Else parent and child would both run it.
  pthread_atfork([] { FinishQueuedWork(); }, nullptr, nullptr);
  return *process.session;
} catch (const InputError& error) {
  ExitFor(error);
}

// A compiled program has no handler for these.
void ExitOnFailure(const std::function<void()>& launch) try {
  launch();
} catch (const KernelFault&) {
  if (ThisProcess().throws_faults) throw;
  std::exit(Report(kExitFault));
} catch (const InputError& error) {
  ExitFor(error);
}

// As the board's runtime does, this refuses the launch and lets the program go on.
bool RefusesBlockCount(const models::Kernel& kernel, uint32_t blocks) try {
  CheckBlockCount(kernel, blocks);
  return false;
} catch (const InputError& error) {
  host::Fail(isa::FaultKind::kParameter, error.what(), ACL_ERROR_RT_PARAM_INVALID);
  return true;
}

}  // namespace

void ThrowKernelFaults() { ThisProcess().throws_faults = true; }

Session* SessionOfProcess() { return ThisProcess().session; }

ExitStatus ReportEarlyEnd(const char* cause, bool run_queued_work) {
  Process& process = ThisProcess();
  if (process.session == nullptr || getpid() != process.owner) return kExitFine;
  const LockedRuntime others_wait(process.session->runtime());
  if (process.reported) return process.session->exit_status();
  std::string& known_cause = process.session->record().cut_short_by;
  if (cause != nullptr && known_cause.empty()) known_cause = cause;
  return Report(run_queued_work ? FinishQueuedWork() : kExitFine);
}

MemoryModel::MemoryModel(models::MemoryBinder bind) {
  Process& process = ThisProcess();
  if (process.bind_memory) ExitFor(InputError("the program defines more than one MemoryModel"));
  if (process.session) {
    ExitFor(
        InputError("the device was opened before the MemoryModel was made; link its source first"));
  }
  process.bind_memory = std::move(bind);
}

LockedRuntime CurrentRuntime() { return LockedRuntime(CurrentSession().runtime()); }

const models::Platform& CurrentPlatform() {
  const models::Platform* scoped = PlatformScope::Current();
  return scoped != nullptr ? *scoped : CurrentSession().device().platform();
}

void LaunchOnCurrentDevice(const models::Kernel& kernel, uint32_t blocks) {
  const auto launch = [&] {
    const LockedRuntime runtime = CurrentRuntime();
    runtime->Synchronize(runtime->current_device());
    runtime->current_device().Launch(kernel, blocks, runtime->FindStream(nullptr)->number);
  };
  if (&CurrentSession() != ThisProcess().session) return launch();
  if (!RefusesBlockCount(kernel, blocks)) ExitOnFailure(launch);
}

void LaunchOnStream(models::Kernel kernel, uint32_t blocks, const void* stream, HostCaller caller) {
  const auto launch = [&] {
    host::Enqueue("<<<...>>>", stream, LaunchTask{std::move(kernel), blocks, caller});
  };
  if (&CurrentSession() != ThisProcess().session)
    return stream == nullptr ? LaunchOnCurrentDevice(kernel, blocks) : launch();
  if (RefusesBlockCount(kernel, blocks)) return;
  ExitOnFailure(launch);
  MoveAtExitFirst();  // What is queued must run before the statics that it may use end.
}

}  // namespace aicsim::sim
