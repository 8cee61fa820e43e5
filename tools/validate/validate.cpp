#include "tools/validate/validate.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "isa/errors.h"

namespace aicsim::validate {
namespace {

bool Matches(const std::string& pattern, const Case& entry) {
  return std::ranges::any_of(std::array{&entry.id, &entry.family, &entry.platform},
                             [&](const std::string* name) {
                               return fnmatch(pattern.c_str(), name->c_str(), FNM_CASEFOLD) == 0;
                             });
}

std::vector<Case> Select(std::vector<Case> cases, const std::vector<std::string>& patterns) {
  if (patterns.empty()) return cases;
  for (const std::string& pattern : patterns) {
    if (std::ranges::none_of(cases, [&](const Case& entry) { return Matches(pattern, entry); })) {
      throw InputError(fmt::format("no case, family or platform matches '{}'", pattern));
    }
  }
  std::erase_if(cases, [&](const Case& entry) {
    return std::ranges::none_of(
        patterns, [&](const std::string& pattern) { return Matches(pattern, entry); });
  });
  return cases;
}

}  // namespace

Accuracy Validate(const ValidateOptions& options) {
  std::vector<std::filesystem::path> files(options.files.begin(), options.files.end());
  if (files.empty()) files = ShippedMeasurements();
  std::vector<Result> results;
  std::vector<Case> left_out;
  for (const Case& entry : Select(ReadMeasurements(files), options.only)) {
    if (entry.left_out.empty()) {
      results.push_back(Simulate(entry, options.platform, options.overrides));
    } else {
      left_out.push_back(entry);
    }
  }
  return Summarize(std::move(results), std::move(left_out));
}

}  // namespace aicsim::validate
