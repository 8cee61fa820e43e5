// Findings that a user sets aside, by kind and place.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/diagnosis/finding.h"

namespace aicsim::sim {

struct FindingOptions {
  std::vector<std::string> waive = {};
  std::string waiver_file = {};
  bool warnings_as_errors = false;
};

class Waiver {
 public:
  // KIND[:PLACE[,PLACE...]], as docs/hazards.md describes. Throws InputError.
  explicit Waiver(std::string text);

  bool Covers(const models::Finding& finding) const;
  const std::string& text() const { return text_; }

 private:
  void ParsePlace(std::string_view place);
  void ParseFileAndLines(std::string_view place);
  bool Covers(const models::SourceLine& frame) const;

  std::string text_;
  std::optional<isa::FaultKind> kind_;  // None for every kind.
  // Patterns, which are empty where not given.
  std::string file_;
  std::string function_;
  std::string kernel_;
  int64_t first_line_ = 0;
  int64_t last_line_ = UINT32_MAX;
};

// Throws InputError, naming the waiver and its line in the file.
std::vector<Waiver> LoadWaivers(const FindingOptions& options);

struct Verdict {
  struct Waived {
    models::Finding finding;
    std::string waiver;
  };

  std::vector<models::Finding> findings;  // Those that stand.
  std::vector<Waived> waived;
  std::vector<std::string> unused_waivers;

  size_t errors() const;
};

}  // namespace aicsim::sim
