// Runs other programs. No shell sees their arguments.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>
#include <vector>

namespace aicsim::sim {

// A file in memory, which a child can write to by name.
class Mailbox {
 public:
  Mailbox();
  Mailbox(const Mailbox&) = delete;
  ~Mailbox();

  int descriptor() const { return descriptor_; }
  std::string path() const;
  std::string Read() const;

 private:
  int descriptor_;
};

struct ChildOptions {
  int output = STDOUT_FILENO;
  int errors = STDERR_FILENO;
  std::filesystem::path folder = {};  // To run in.
  // An interrupt ends the child, which then still reports, and not this process.
  bool outlives_interrupts = false;
};

// Returns the status of waitpid. Both throw InputError where the program cannot be started.
int RunChild(const std::vector<std::string>& command, const ChildOptions& options);
[[noreturn]] void Become(const std::vector<std::string>& command);

// Such as "exited with status 3".
std::string Ending(int status);

}  // namespace aicsim::sim
