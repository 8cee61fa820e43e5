// The Session of a compiled program: opened on first use, and reported when the process exits.
#include <cxxabi.h>
#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <cstdlib>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "isa/errors.h"
#include "sim/io/summary.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/memory_model.h"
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

void NoteStatus(ExitStatus status) {
  const char* status_file = std::getenv(kStatusFileVariable);
  if (FILE* file = status_file ? std::fopen(status_file, "a") : nullptr) {
    std::fputc('0' + status, file);
    std::fclose(file);
  }
}

struct Process : models::Observer {
  Session* session = nullptr;
  pid_t owner = 0;
  bool reported = false;
  bool faulted = false;
  size_t findings_printed = 0;
  std::terminate_handler earlier_terminate = nullptr;
  std::mutex opening;
  models::MemoryBinder bind_memory;

  void OnLaunchEnd(models::Cycles /*duration*/, bool completed) override {
    MoveAtExitFirst();  // The report may use statics that the launch has made.
    if (completed) return;
    // At once, since a host that gets an error code may well abort.
    findings_printed = PrintFindings(*session, findings_printed);
    if (!std::exchange(faulted, true)) NoteStatus(kExitFault);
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
  process.reported = true;
  if (process.session) {
    const LockedRuntime others_wait(process.session->runtime());
    status = std::max(status, process.session->exit_status());
    PrintResults(*process.session, stderr, process.findings_printed);
    try {
      process.session->WriteOutputs();
    } catch (const InputError& error) {
      PrintError(error);
      status = std::max(status, kExitBadInput);
    }
  }
  NoteStatus(status);
  return status;
}

[[noreturn]] void ExitFor(const InputError& error) {
  FinishQueuedWork();
  PrintError(error);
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
  std::exit(Report(kExitFault));
} catch (const InputError& error) {
  ExitFor(error);
}

}  // namespace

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

const models::Platform& CurrentPlatform() { return CurrentSession().device().platform(); }

void LaunchOnCurrentDevice(const models::Kernel& kernel, uint32_t blocks) {
  const auto launch = [&] {
    const LockedRuntime runtime = CurrentRuntime();
    runtime->Synchronize(runtime->current_device());
    runtime->current_device().Launch(kernel, blocks, runtime->FindStream(nullptr)->number);
  };
  &CurrentSession() == ThisProcess().session ? ExitOnFailure(launch) : launch();
}

void LaunchOnStream(models::Kernel kernel, uint32_t blocks, const void* stream) {
  const auto launch = [&] {
    host::Enqueue("<<<...>>>", stream, LaunchTask{std::move(kernel), blocks});
  };
  if (&CurrentSession() != ThisProcess().session)
    return stream == nullptr ? LaunchOnCurrentDevice(kernel, blocks) : launch();
  ExitOnFailure(launch);
  MoveAtExitFirst();  // What is queued must run before the statics that it may use end.
}

}  // namespace aicsim::sim
