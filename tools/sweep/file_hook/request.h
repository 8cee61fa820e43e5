// What a hooked process sends to its FileWatch. It then waits for the connection to close.
#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include <climits>
#include <cstring>

namespace aicsim::sweep {

// Names the watch's socket. Without it the hook does nothing.
inline constexpr const char* kFileWatchVariable = "AICSIM_FILE_WATCH";

struct FileRequest {
  bool changes_file;
  char path[PATH_MAX];  // Absolute.
};

// The leading zero byte keeps it out of the file system.
inline sockaddr_un WatchAddress(const char* name) {
  sockaddr_un address = {.sun_family = AF_UNIX};
  std::strncpy(address.sun_path + 1, name, sizeof address.sun_path - 2);
  return address;
}

}  // namespace aicsim::sweep
