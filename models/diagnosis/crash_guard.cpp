#include "models/diagnosis/crash_guard.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

#include "models/memory/closed_pages.h"

namespace aicsim::models {
namespace {

constexpr std::array kSignals = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};

constinit thread_local CrashLanding* current_landing = nullptr;
std::array<struct sigaction, kSignals.size()> host_actions;
// One thread may run an operator's host code while another simulates.
std::mutex guards_lock;
int guards = 0;
// The trap may be a stack overflow.
alignas(16) std::array<std::byte, size_t{256} << 10> handler_stack;

void RestoreHostActions() {
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &host_actions[i], nullptr);
}

void OnTrap(int signal, siginfo_t* info, void* context) {
  CrashLanding* landing = current_landing;
  if (landing == nullptr) {
    // A signal that is raised again has lost its address.
    const struct sigaction& host =
        host_actions[std::ranges::find(kSignals, signal) - kSignals.begin()];
    if ((host.sa_flags & SA_SIGINFO) != 0) return host.sa_sigaction(signal, info, context);
    RestoreHostActions();
    raise(signal);
    return;
  }
  const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  // Code that the driver did not compile reaches GM unannounced.
  if (signal == SIGSEGV && closed_pages::Open({address, address + 1})) return;
  landing->address = landing->signal == 0 ? address : landing->address;
  // The frames die with the jump. If the kernel has damaged them, the second trap skips this.
  if (landing->signal == 0) {
    landing->signal = signal;
    landing->site = CurrentSite();
  }
  siglongjmp(landing->jump, 1);
}

}  // namespace

std::string CrashLanding::Describe() const {
  switch (signal) {
    case SIGSEGV:
    case SIGBUS:
      return address < 4096
                 ? "the kernel's scalar code used a null or invalid pointer"
                 : "the kernel's scalar code used an invalid pointer, or ran out of stack";
    case SIGFPE:
      return "an integer division in the kernel's scalar code trapped";
    case SIGABRT:
      return "the kernel's scalar code called abort";
    default:
      return "the kernel's scalar code reached a trap";
  }
}

CrashGuard::CrashGuard() {
  const stack_t stack{
      .ss_sp = handler_stack.data(), .ss_flags = 0, .ss_size = handler_stack.size()};
  sigaltstack(&stack, &host_stack_);
  const std::lock_guard lock(guards_lock);
  if (guards++ > 0) return;
  struct sigaction action{};
  action.sa_sigaction = OnTrap;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &action, &host_actions[i]);
}

CrashGuard::~CrashGuard() {
  const std::lock_guard lock(guards_lock);
  if (--guards == 0) RestoreHostActions();
  sigaltstack(&host_stack_, nullptr);
}

CrashLanding* CrashGuard::LandAt(CrashLanding* landing) {
  return std::exchange(current_landing, landing);
}

}  // namespace aicsim::models
