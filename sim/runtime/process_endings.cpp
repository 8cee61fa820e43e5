#include "sim/runtime/process_endings.h"

#include <fmt/core.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "sim/runtime/session.h"

namespace aicsim::sim {
namespace {

constexpr std::array kTraps = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
constexpr std::array kInterrupts = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                    SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};
// Linux's SS_AUTODISARM, which glibc does not name. With it, a handler may run kernels.
constexpr int kDisarmStackInHandler = INT32_MIN;

constinit std::atomic<int> interrupt = 0;
constinit std::atomic<bool> ending = false;
constinit thread_local bool this_thread_is_ending = false;
struct sigaction earlier_segv_action;
// The trap may be a stack overflow.
alignas(16) std::array<std::byte, size_t{8} << 20> handler_stack;

[[noreturn]] void DieOf(int signal) {
  std::signal(signal, SIG_DFL);
  raise(signal);
  std::abort();
}

// A program that aborts inside malloc holds its lock. The alarm then ends it, rather than nothing.
void RequireUsableHeap() {
  const sighandler_t earlier = std::signal(SIGALRM, SIG_DFL);
  alarm(5);
  void* volatile probe = std::malloc(4096);
  std::free(probe);
  alarm(0);
  std::signal(SIGALRM, earlier);
}

[[noreturn]] void ReportAndDieOf(int signal, bool run_queued_work) {
  if (this_thread_is_ending) DieOf(signal);
  this_thread_is_ending = true;
  // Queued work may take long, so an interrupt may still cut that short.
  ending = !run_queued_work;
  RequireUsableHeap();
  const std::string cause = fmt::format("SIG{}", sigabbrev_np(signal));
  const ExitStatus status = ReportEarlyEnd(cause.c_str(), run_queued_work);
  if (status != kExitFine) syscall(SYS_exit_group, status);
  DieOf(signal);
}

void OnInterrupt(int signal) {
  if (ending) return;
  interrupt = signal;
  if (!Runtime::IsAnyThreadsTurn()) EndIfInterrupted();
}

void OnTrap(int signal, siginfo_t* info, void* context) {
  if (signal == SIGSEGV && info->si_code > 0) {
    const int error = errno;
    const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
    const bool admitted = SessionOfProcess()->runtime().AdmitTrappedAccess(address);
    errno = error;
    if (admitted) return;
    if (isa::IsDevicePointer(address) && !Runtime::IsThisThreadsTurn())
      EndForDevicePointer({address, address + 1});
  }
  if (signal == SIGSEGV && earlier_segv_action.sa_handler != SIG_DFL &&
      earlier_segv_action.sa_handler != SIG_IGN) {
    if ((earlier_segv_action.sa_flags & SA_SIGINFO) != 0)
      return earlier_segv_action.sa_sigaction(signal, info, context);
    return earlier_segv_action.sa_handler(signal);
  }
  ReportAndDieOf(signal, /*run_queued_work=*/true);
}

void InstallUnlessHandled(int signal, const struct sigaction& action) {
  struct sigaction earlier{};
  sigaction(signal, nullptr, &earlier);
  if (earlier.sa_handler == SIG_DFL) sigaction(signal, &action, nullptr);
}

}  // namespace

void CatchEndings() {
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  if ((stack.ss_flags & SS_DISABLE) != 0) {
    stack = {.ss_sp = handler_stack.data(),
             .ss_flags = kDisarmStackInHandler,
             .ss_size = handler_stack.size()};
    sigaltstack(&stack, nullptr);
  }
  struct sigaction action{};
  action.sa_handler = OnInterrupt;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  for (const int signal : kInterrupts) InstallUnlessHandled(signal, action);
  action.sa_sigaction = OnTrap;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  // The runtime's own protections need this one in any case.
  sigaction(SIGSEGV, &action, &earlier_segv_action);
  for (const int signal : kTraps) InstallUnlessHandled(signal, action);
}

void EndIfInterrupted() {
  if (interrupt.load(std::memory_order_relaxed) == 0) [[likely]]
    return;
  const int signal = interrupt.exchange(0);
  if (signal == 0) return;
  this_thread_is_ending = false;
  ReportAndDieOf(signal, /*run_queued_work=*/false);
}

void EndForDevicePointer(isa::ByteRange bytes) {
  const LockedRuntime runtime = CurrentRuntime();
  const models::Finding finding{
      .kind = isa::FaultKind::kCrash,
      .message = "the host dereferences a device pointer, at " + runtime->NameBytes(bytes),
      .hint = "only kernels can reach memory from aclrtMalloc; copy it with aclrtMemcpy",
      .locations = {{CurrentHostSite()}},
      .core = "the host"};
  runtime->device(0).findings().Add(finding);
  runtime->device(0).MarkFatal(finding);
  ReportAndDieOf(SIGSEGV, /*run_queued_work=*/true);
}

}  // namespace aicsim::sim
