// The C library's calls that would slip past the runtime: exits that run no handlers, and input and
// output, where a protected buffer gives an error code rather than a trap.
#undef _FORTIFY_SOURCE

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "models/memory/closed_pages.h"
#include "sim/runtime/process_endings.h"
#include "sim/runtime/session.h"

namespace {

using namespace aicsim;
using Use = sim::Touch::Use;

// The C library comes first in the search order if only another library links to aicsim.
template <auto& kHook>
auto Original(const char* name) {
  static const auto original = [&] {
    void* next = dlsym(RTLD_NEXT, name);
    return reinterpret_cast<decltype(&kHook)>(next ? next
                                                   : dlsym(dlopen(LIBC_SO, RTLD_LAZY), name));
  }();
  return original;
}

void Admit(const void* buffer, size_t bytes, Use use) {
  const sim::Touch access = sim::Touch::Of(buffer, bytes, use);
  if (bytes == 0) return;
  if (models::closed_pages::Holds(access.address) && !sim::Runtime::IsThisThreadsTurn())
    sim::EndForDevicePointer(access.hull());
  if (sim::PinnedMemory::MayBeLent(access.hull()))
    sim::SessionOfProcess()->runtime().AdmitHostAccess(access);
}

int StatusAfterReport(int own_status) {
  const sim::ExitStatus status = sim::ReportEarlyEnd(nullptr, /*run_queued_work=*/true);
  return status == sim::kExitFine ? own_status : status;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
extern "C" {

void _exit(int status) {
  syscall(SYS_exit_group, StatusAfterReport(status));
  __builtin_unreachable();
}

void _Exit(int status) noexcept { _exit(status); }

void quick_exit(int status) noexcept {
  Original<quick_exit>("quick_exit")(StatusAfterReport(status));
  __builtin_unreachable();
}

size_t fread(void* buffer, size_t size, size_t count, FILE* file) {
  Admit(buffer, size * count, Use::kWrite);
  return Original<fread>("fread")(buffer, size, count, file);
}

size_t fwrite(const void* buffer, size_t size, size_t count, FILE* file) {
  Admit(buffer, size * count, Use::kRead);
  return Original<fwrite>("fwrite")(buffer, size, count, file);
}

ssize_t read(int file, void* buffer, size_t bytes) {
  Admit(buffer, bytes, Use::kWrite);
  return Original<read>("read")(file, buffer, bytes);
}

ssize_t write(int file, const void* buffer, size_t bytes) {
  Admit(buffer, bytes, Use::kRead);
  return Original<write>("write")(file, buffer, bytes);
}

ssize_t pread(int file, void* buffer, size_t bytes, off_t offset) {
  Admit(buffer, bytes, Use::kWrite);
  return Original<pread>("pread")(file, buffer, bytes, offset);
}

ssize_t pwrite(int file, const void* buffer, size_t bytes, off_t offset) {
  Admit(buffer, bytes, Use::kRead);
  return Original<pwrite>("pwrite")(file, buffer, bytes, offset);
}

ssize_t writev(int file, const iovec* parts, int count) {
  for (int i = 0; i < count; ++i) Admit(parts[i].iov_base, parts[i].iov_len, Use::kRead);
  return Original<writev>("writev")(file, parts, count);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
