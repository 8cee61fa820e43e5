#include "tools/sweep/file_watch.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <functional>

#include "isa/errors.h"
#include "sim/io/cache_folder.h"
#include "sim/io/install_paths.h"
#include "sim/io/scratch_file.h"
#include "tools/sweep/file_hook/request.h"
#include "tools/sweep/inputs.h"
#include "tools/sweep/isolation.h"

namespace aicsim::sweep {
namespace {

namespace fs = std::filesystem;

constexpr std::array kSystemFolders = {"/dev", "/etc", "/lib", "/usr"};

fs::path HookFile() { return sim::InstallPrefix() / "lib" / "libaicsim_file_hook.so"; }

// By its descriptor, since LD_PRELOAD cannot hold a path with a space or a colon.
void Preload(int library) {
  const char* earlier = std::getenv("LD_PRELOAD");
  const std::string list =
      fmt::format("{} /proc/{}/fd/{}", earlier ? earlier : "", getpid(), library);
  setenv("LD_PRELOAD", list.c_str(), 1);
  // A program that is built with AddressSanitizer refuses to start after another library.
  setenv("ASAN_OPTIONS", "verify_asan_link_order=0", 0);
}

// Any user of the machine can connect.
bool IsFromThisUser(int connection) {
  ucred peer = {};
  socklen_t size = sizeof peer;
  return getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         peer.uid == geteuid();
}

}  // namespace

FileWatch::FileWatch()
    : folder_(fs::current_path()),
      own_folders_{sim::CacheFolder(), sim::InstallPrefix() / "include/aicsim",
                   sim::InstallPrefix() / "share/aicsim", sim::InstallPrefix() / "lib"},
      folder_lock_(open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      hook_(open(HookFile().c_str(), O_RDONLY | O_CLOEXEC)),
      socket_(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0)) {
  if (hook_ < 0) throw InputError("this installation of aicsim lacks " + HookFile().string());
  const std::string name = sim::ScratchName();
  const sockaddr_un address = WatchAddress(name.c_str());
  if (bind(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(socket_, SOMAXCONN) != 0)
    throw InputError(fmt::format("cannot watch a point's files: {}", std::strerror(errno)));
  setenv(kFileWatchVariable, name.c_str(), 1);
  Preload(hook_);
  server_ = std::thread(&FileWatch::Serve, this);
}

FileWatch::~FileWatch() {
  if (server_.joinable()) Finish();
  for (const int descriptor : {socket_, hook_, folder_lock_}) close(descriptor);
}

FileWatch::Files FileWatch::Finish() {
  shutdown(socket_, SHUT_RDWR);
  server_.join();
  for (const fs::path& file : files_.written) files_.read.erase(file);
  std::erase_if(files_.read, std::not_fn(IsFile));
  std::erase_if(files_.written, std::not_fn(IsFile));
  return files_;
}

void FileWatch::Serve() {
  while (true) {
    const int connection = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC);
    if (connection < 0 && errno == EINTR) continue;
    if (connection < 0) return;
    FileRequest request = {};
    if (IsFromThisUser(connection) && recv(connection, &request, sizeof request - 1, 0) > 0)
      Note(request.path, request.changes_file);
    // Closing is not enough while a fork of this process has a copy.
    shutdown(connection, SHUT_RDWR);
    close(connection);
  }
}

void FileWatch::Note(const fs::path& path, bool changes_file) {
  std::error_code error;
  if (!IsUsers(path.lexically_normal()) || (fs::exists(path, error) && !IsFile(path))) return;
  const fs::path file = fs::weakly_canonical(path.parent_path(), error) / path.filename();
  if (!changes_file) {
    files_.read.insert(file);
    return;
  }
  if (files_.written.empty()) {
    WithoutTimeout([&] {
      while (flock(folder_lock_, LOCK_EX) != 0 && errno == EINTR) continue;
    });
  }
  if (std::ranges::count(files_.written, file) == 0) files_.written.push_back(file);
}

bool FileWatch::IsUsers(const fs::path& path) const {
  const auto holds_it = [&](const fs::path& folder) { return IsBelow(path, folder); };
  const auto has = [&](const char* part) { return path.native().find(part) != std::string::npos; };
  if (sim::IsScratchName(path.filename()) || std::ranges::any_of(own_folders_, holds_it) ||
      has("/lib/python") || has("/__pycache__/") || holds_it("/proc") || holds_it("/sys"))
    return false;
  return holds_it(folder_) || std::ranges::none_of(kSystemFolders, holds_it);
}

}  // namespace aicsim::sweep
