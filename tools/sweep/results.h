// The results of a sweep so far, kept in a journal that survives an interruption.
#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/sweep/plan.h"

namespace aicsim::sweep {

class Results {
 public:
  // Reads the folder's journal, if it has one. Throws InputError.
  Results(const Plan& plan, std::filesystem::path folder);
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;
  ~Results();

  // The points that have no result that still holds. A user's code may fail for a cause that is on
  // no record, such as a missing file, so its failures are tried again.
  std::vector<size_t> Pending() const;
  // With the status "pending" where there is none.
  const Result& At(size_t index) const;

  // Takes the folder for this process, until it ends. Record needs it.
  void Lock();
  void Record(Result result);

  // Not in the journal, since it follows from other points or from the files of the moment.
  void Overrule(size_t index, const char* status, std::string message);
  // Marks as lost what was computed from other files than the present ones.
  void OverruleOutdated();

 private:
  std::filesystem::path Journal() const { return folder_ / "points.jsonl"; }
  void Append(const std::string& text);

  bool IsPending(const Result& result) const;

  const Plan& plan_;
  std::filesystem::path folder_;
  std::vector<std::string> ids_;
  std::unordered_map<std::string, Result> results_;
  int journal_ = -1;
};

}  // namespace aicsim::sweep
