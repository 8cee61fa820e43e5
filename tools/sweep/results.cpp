#include "tools/sweep/results.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "isa/errors.h"
#include "tools/sweep/inputs.h"
#include "tools/sweep/outputs.h"

namespace aicsim::sweep {

Results::Results(const Plan& plan, std::filesystem::path folder)
    : plan_(plan), folder_(std::move(folder)) {
  for (size_t index = 0; index < plan.size(); ++index) {
    results_[ids_.emplace_back(plan.PointAt(index).id)] = {.status = "pending"};
  }
  PresentFiles files;
  std::ifstream journal(Journal());
  // A line that an interruption cut short does not parse, so its point runs again.
  for (std::string line; std::getline(journal, line);) {
    const std::optional<Result> result = ParseResult(line);
    if (result && results_.contains(result->id) && !files.FirstChanged(result->inputs))
      results_[result->id] = *result;
  }
}

Results::~Results() {
  if (journal_ >= 0) close(journal_);
}

std::vector<size_t> Results::Pending() const {
  std::vector<size_t> pending;
  for (size_t index = 0; index < ids_.size(); ++index) {
    if (IsPending(At(index))) pending.push_back(index);
  }
  return pending;
}

bool Results::IsPending(const Result& result) const {
  if (plan_.target() == Target::kBuiltin)
    return result.status == "pending" || result.status == "lost";
  if (result.status == "timeout") return result.timeout_seconds < plan_.code().timeout_seconds;
  const auto is_saved = [&](const Output& output) {
    return IsSaved(output, OutputsFolder(folder_));
  };
  return result.status != "ok" ||
         (plan_.compares() && !std::ranges::all_of(result.outputs, is_saved));
}

void Results::Overrule(size_t index, const char* status, std::string message) {
  Result& result = results_.at(ids_[index]);
  result.status = status;
  result.message = std::move(message);
}

void Results::OverruleOutdated() {
  PresentFiles files;
  for (size_t index = 0; index < ids_.size(); ++index) {
    if (const std::optional<std::string> file = files.FirstChanged(At(index).inputs)) {
      Overrule(index, "lost",
               *file + " has changed since the point began, or its worker has another copy");
    }
  }
}

const Result& Results::At(size_t index) const { return results_.at(ids_[index]); }

void Results::Lock() {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  journal_ = open(Journal().c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (journal_ < 0) {
    throw InputError(fmt::format("cannot write {}: {}", Journal().string(), std::strerror(errno)));
  }
  // This kind of lock is not handed down to workers, which may outlive an interrupted sweep.
  if (lockf(journal_, F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES)) {
    throw InputError(fmt::format("another sweep is writing to {}", folder_.string()));
  }
  char last = '\n';
  const off_t size = lseek(journal_, 0, SEEK_END);
  if (size > 0 && pread(journal_, &last, 1, size - 1) == 1 && last != '\n') Append("\n");
}

void Results::Record(Result result) {
  if (!results_.contains(result.id)) {
    throw InputError(fmt::format("no point of this sweep has the id '{}'", result.id));
  }
  Append(ToJson(result) + "\n");
  Result& slot = results_[result.id];
  slot = std::move(result);
}

void Results::Append(const std::string& text) {
  if (dprintf(journal_, "%s", text.c_str()) < 0) {
    throw InputError(fmt::format("cannot write {}: {}", Journal().string(), std::strerror(errno)));
  }
}

}  // namespace aicsim::sweep
