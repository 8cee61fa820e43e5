// Says in one line which of the vendor's names a source needs and aicsim lacks.
#pragma once

#include <clang/Basic/Diagnostic.h>

#include <set>
#include <string>

namespace aicsim::driver {

class MissingNames {
 public:
  void Note(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic);

  // One for each name. Empty unless the first error was such a name, from which others may follow.
  const std::string& lines() const { return lines_; }
  // Whether the first error does no harm in a template that nothing uses. The vendor's older clang
  // looks up a class template's own members only then.
  bool may_not_matter() const { return may_not_matter_; }

 private:
  bool may_not_matter_ = false;
  bool has_other_cause_ = false;
  std::set<std::string> named_;
  std::string lines_;
};

}  // namespace aicsim::driver
