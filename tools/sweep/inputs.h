// The files that a point's result depends on, so that resuming notices an edit.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "sim/io/child_process.h"
#include "tools/sweep/point.h"

namespace aicsim::sweep {

std::string Digest(std::string_view bytes);
bool IsFile(const std::filesystem::path& path);
bool IsBelow(const std::filesystem::path& path, const std::filesystem::path& folder);

// Made before a point runs.
class InputWatch {
 public:
  explicit InputWatch(const Point& point);

  // For kInputsFileVariable.
  std::string compiler_file() const { return compiler_.path(); }
  // The user's files that the compiler read, those that keys and arguments name, and `opened`,
  // whose digests are not yet known.
  Inputs Finish(const Inputs& opened) const;

 private:
  bool HasChanged(const std::filesystem::path& file) const;

  std::filesystem::file_time_type start_;
  Inputs named_;
  Inputs code_;
  sim::Mailbox compiler_;
};

// Reads each file once.
class PresentFiles {
 public:
  std::optional<std::string> FirstChanged(const Inputs& inputs);

 private:
  Inputs digests_;
};

}  // namespace aicsim::sweep
