#include "kernels/operator/host/guarded_call.h"

#include <fmt/format.h>

#include <mutex>
#include <set>

#include "isa/errors.h"
#include "kernels/operator/host/messages.h"
#include "models/diagnosis/crash_guard.h"

namespace aicsim::op {
namespace {

thread_local bool is_guarded = false;

// A name's own address is its trap, since the heap cannot be executed.
std::mutex traps_lock;
std::set<std::string> traps;

std::string Describe(const models::CrashLanding& crash) {
  if (crash.signal == SIGFPE) return "divided by zero";
  if (crash.signal == SIGABRT) return "called abort, or failed an assertion";
  if (crash.signal != SIGSEGV && crash.signal != SIGBUS) {
    return "reached a trap, such as the end of a function that must return a value";
  }
  const std::lock_guard lock(traps_lock);
  for (const std::string& name : traps) {
    if (reinterpret_cast<uintptr_t>(&name) == crash.address) {
      return fmt::format("called {}, which neither its host files nor aicsim define", name);
    }
  }
  return crash.address < 4096 ? "used a null pointer, perhaps for a tensor, a value or an "
                                "attribute that the call lacks"
                              : "used an invalid pointer, or ran out of stack";
}

// Empty for success.
std::string OutcomeOf(const std::function<ge::graphStatus()>& code) {
  try {
    return code() == ge::GRAPH_SUCCESS ? "" : "failed";
  } catch (const InputError& error) {
    return fmt::format("failed: {}", error.what());
  } catch (const std::exception& error) {
    return fmt::format("threw an exception: {}", error.what());
  } catch (...) {
    return "threw an exception";
  }
}

std::string OutcomeOrCrashOf(const std::function<ge::graphStatus()>& code,
                             models::CrashLanding& landing) {
  if (sigsetjmp(landing.jump, 1) != 0) return Describe(landing);
  models::CrashGuard::LandAt(&landing);
  return OutcomeOf(code);
}

}  // namespace

void CallGuarded(const std::string& what, const std::function<ge::graphStatus()>& code) {
  TakeErrors();
  const models::CrashGuard guard;
  models::CrashLanding landing;
  is_guarded = true;
  const std::string outcome = OutcomeOrCrashOf(code, landing);
  is_guarded = false;
  models::CrashGuard::LandAt(nullptr);
  if (outcome.empty()) return;

  std::string message = fmt::format("{} {}", what, outcome);
  const std::vector<std::string> errors = TakeErrors();
  if (!errors.empty()) {
    message += fmt::format(":\n  {}", fmt::join(errors, "\n  "));
  } else if (outcome == "failed") {
    message += ", and logged no reason";
  }
  throw InputError(message);
}

bool IsInGuardedCall() { return is_guarded; }

const void* TrapFor(const std::string& function) {
  const std::lock_guard lock(traps_lock);
  return &*traps.insert(function).first;
}

}  // namespace aicsim::op
