#include "sim/program/interface.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "isa/errors.h"
#include "sim/io/install_paths.h"
#include "sim/program/kernel_table.h"
#include "sim/runtime/session_environment.h"

// The loader's record of the process's first stack: argc, the arguments, and the environment.
extern "C" char** first_stack asm("__libc_stack_end");

namespace aicsim::program {
namespace {

// Set while LoadLibrary runs, whose caller survives a refusal.
thread_local std::string* refusal_for_caller = nullptr;

std::vector<std::string_view> Lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  return lines;
}

// The path of the first header among `digests` that this library did not see, or nothing.
std::string_view FirstDifferentHeader(std::string_view digests) {
  static const auto* const own = [] {
    const std::vector<std::string_view> lines = Lines(kHeaderDigests);
    return new std::unordered_set(lines.begin(), lines.end());
  }();
  for (const std::string_view line : Lines(digests)) {
    if (!own->contains(line)) return line.substr(line.find(' ') + 1);
  }
  return {};
}

// As getenv, which finds nothing before the C library has started.
const char* FirstValueOf(std::string_view variable) {
  for (char** entry = first_stack + reinterpret_cast<uintptr_t>(*first_stack) + 2; *entry;
       ++entry) {
    const std::string_view text = *entry;
    if (text.substr(0, text.find('=')) == variable) return *entry + variable.size() + 1;
  }
  return nullptr;
}

// At once, since exit handlers would run more of the refused code. The C library may not have
// started yet, so only system calls are safe.
[[noreturn]] void Stop(std::string_view line) {
  syscall(SYS_write, STDERR_FILENO, line.data(), line.size());
  if (const char* status_file = FirstValueOf(sim::kStatusFileVariable)) {
    const char digit = '0' + sim::kExitBadInput;
    syscall(SYS_write, syscall(SYS_openat, AT_FDCWD, status_file, O_WRONLY | O_APPEND), &digit, 1);
  }
  _exit(sim::kExitBadInput);
}

}  // namespace

void LoadLibrary(const std::string& path) {
  std::string refusal;
  refusal_for_caller = &refusal;
  const void* library = dlopen(path.c_str(), RTLD_NOW);
  refusal_for_caller = nullptr;
  if (!library) throw InputError(dlerror());
  if (!refusal.empty()) throw InputError(refusal);
}

}  // namespace aicsim::program

extern "C" {

void aicsim_check_interface(const char* source, const char* header_digests) noexcept {
  using namespace aicsim;
  const std::string_view header = program::FirstDifferentHeader(header_digests);
  if (header.empty()) return;
  Dl_info holder{};
  dladdr(source, &holder);
  const std::string message = fmt::format(
      "{} in {} was compiled against another interface than that of the aicsim {} in {}: {} "
      "differs",
      source, holder.dli_fname ? holder.dli_fname : "this program", sim::Version(),
      sim::InstallPrefix().string(), header);
  if (!program::refusal_for_caller) {
    std::fflush(nullptr);
    program::Stop(fmt::format("aicsim: error: {}. Recompile it with this aicsim\n", message));
  }
  *program::refusal_for_caller = message + ". Restart this process after an upgrade of aicsim";
}

// Code from release 0.1.0 asks for no check, but its kernels use these two variables. As indirect
// functions, they make the loader call this resolver before any of that code runs.
void (*aicsim_refuse_unchecked_code())() {
  aicsim::program::Stop(
      "aicsim: error: this program, or a library or object in it, was compiled against the "
      "interface of aicsim 0.1.0, and this aicsim has another. Recompile it with this aicsim\n");
}
[[gnu::ifunc("aicsim_refuse_unchecked_code")]] void aicsim_frame();
[[gnu::ifunc("aicsim_refuse_unchecked_code")]] void aicsim_scalar_operations();
}
