// A sequence of records of any length in bounded memory: all but the latest lie in a nameless file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "sim/timeline/record.h"

namespace aicsim::timeline {

class Spool {
 public:
  // The file is made in `folder` once it is needed; without a folder, among the temporary files.
  explicit Spool(std::filesystem::path folder) : folder_(std::move(folder)) {}
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  // Runs inside the simulation, so it keeps a failure for Page to throw.
  Record& Append() {
    if (tail_.size() >= tail_limit_) Flush();
    return tail_.emplace_back();
  }

  uint64_t size() const { return flushed_ + tail_.size(); }

  struct Page {
    uint64_t first = 0;
    std::span<const Record> records;
  };
  // Some records around `index`, valid until the next call. Throws InputError.
  Page PageAt(uint64_t index) const;

 private:
  static constexpr size_t kPageRecords = 1 << 11;  // Stays in the host's cache.
  static constexpr size_t kRecordsBeforeFile = 1 << 15;

  void Flush();

  std::filesystem::path folder_;
  int descriptor_ = -1;
  std::string failure_;
  uint64_t flushed_ = 0;
  size_t tail_limit_ = kRecordsBeforeFile;
  std::vector<Record> tail_;
  mutable std::vector<Record> page_;
  mutable uint64_t page_first_ = UINT64_MAX;
};

}  // namespace aicsim::timeline
