// Preloaded into a point's program and all that it starts, to announce each use of a file.
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "tools/sweep/file_hook/request.h"

namespace aicsim::sweep {
namespace {

bool SetAbsolutePath(FileRequest& request, int folder, const char* path) {
  ssize_t used = 0;
  if (path[0] != '/') {
    char link[32] = "/proc/self/cwd";
    if (folder != AT_FDCWD) std::snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
    used = readlink(link, request.path, sizeof request.path - 1);
    if (used < 0) return false;
    request.path[used++] = '/';
  }
  const size_t size = std::strlen(path) + 1;
  if (used + size > sizeof request.path) return false;
  std::memcpy(request.path + used, path, size);
  return true;
}

void Announce(int folder, const char* path, bool changes_file) {
  const char* watch = std::getenv(kFileWatchVariable);
  if (watch == nullptr || path == nullptr) return;
  const int earlier_error = errno;
  FileRequest request = {changes_file};
  const sockaddr_un address = WatchAddress(watch);
  const int connection = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
  if (SetAbsolutePath(request, folder, path) &&
      connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
      send(connection, &request, sizeof request, MSG_NOSIGNAL) > 0) {
    while (recv(connection, &request, 1, 0) < 0 && errno == EINTR) continue;
  }
  close(connection);
  errno = earlier_error;
}

bool Changes(int flags) { return (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != O_RDONLY; }
bool Changes(const char* mode) { return std::strpbrk(mode, "wa+") != nullptr; }

}  // namespace

// The label gives the C library's name to a function that need not match its declaration there.
#define AICSIM_HOOK(Result, name, parameters, arguments, folder, changes_file)          \
  auto Hook_##name parameters->Result __asm__(#name);                                   \
  auto Hook_##name parameters->Result {                                                 \
    Announce(folder, path, changes_file);                                               \
    return reinterpret_cast<decltype(&Hook_##name)>(dlsym(RTLD_NEXT, #name)) arguments; \
  }

#define AICSIM_HOOK_OPENS(bits)                                                                    \
  AICSIM_HOOK(int, open##bits, (Text path, int flags, mode_t mode), (path, flags, mode), AT_FDCWD, \
              Changes(flags))                                                                      \
  AICSIM_HOOK(int, __open##bits##_2, (Text path, int flags), (path, flags), AT_FDCWD,              \
              Changes(flags))                                                                      \
  AICSIM_HOOK(int, openat##bits, (int folder, Text path, int flags, mode_t mode),                  \
              (folder, path, flags, mode), folder, Changes(flags))                                 \
  AICSIM_HOOK(int, creat##bits, (Text path, mode_t mode), (path, mode), AT_FDCWD, true)            \
  AICSIM_HOOK(FILE*, fopen##bits, (Text path, Text mode), (path, mode), AT_FDCWD, Changes(mode))   \
  AICSIM_HOOK(FILE*, freopen##bits, (Text path, Text mode, FILE * file), (path, mode, file),       \
              AT_FDCWD, Changes(mode))

using Text = const char*;

AICSIM_HOOK_OPENS()
AICSIM_HOOK_OPENS(64)
AICSIM_HOOK(int, remove, (Text path), (path), AT_FDCWD, true)
AICSIM_HOOK(int, unlink, (Text path), (path), AT_FDCWD, true)
AICSIM_HOOK(int, unlinkat, (int folder, Text path, int flags), (folder, path, flags), folder, true)
AICSIM_HOOK(int, rename, (Text old, Text path), (old, path), AT_FDCWD, true)
AICSIM_HOOK(int, renameat, (int old_folder, Text old, int folder, Text path),
            (old_folder, old, folder, path), folder, true)
AICSIM_HOOK(int, renameat2, (int old_folder, Text old, int folder, Text path, unsigned flags),
            (old_folder, old, folder, path, flags), folder, true)

}  // namespace aicsim::sweep
