// Findings in the form of compiler diagnostics, which editors can jump to.
#include <fmt/core.h>

#include <algorithm>

#include "sim/io/source_text.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"

namespace aicsim::sim {
namespace {

class Diagnostics {
 public:
  explicit Diagnostics(bool color) : color_(color) {}

  void Add(const models::Finding& finding) {
    const bool is_error = finding.severity == isa::Severity::kError;
    const size_t first_line = std::min(finding.message.find('\n'), finding.message.size());
    std::string lead =
        fmt::format("{}: {} [{}]{}", Paint(is_error ? "1;31" : "1;35", Name(finding.severity)),
                    Paint("1", finding.message.substr(0, first_line)), Name(finding.kind),
                    finding.message.substr(first_line));
    for (const models::Location& location : finding.locations) {
      const std::vector<models::SourceLine>& stack = models::CallStack(location.site);
      if (stack.empty()) continue;
      if (lead.empty()) {
        AddLine(stack.front(), Note(location.label.empty() ? "also here" : location.label));
        AddExcerpt(stack.front(), "");
      } else {
        AddLine(stack.front(), lead);
        AddExcerpt(stack.front(), location.label);
        lead.clear();
      }
      for (size_t i = 1; i < stack.size(); ++i) {
        AddLine(stack[i], Note("called from " + stack[i].function));
      }
    }
    if (!lead.empty()) text_ += "aicsim: " + lead + "\n";
    AddCircumstances(finding);
  }

  const std::string& text() const { return text_; }

 private:
  std::string Paint(std::string_view style, std::string_view text) const {
    return color_ ? fmt::format("\033[{}m{}\033[0m", style, text) : std::string(text);
  }
  std::string Note(const std::string& text) const { return Paint("1;36", "note") + ": " + text; }

  void AddLine(const models::SourceLine& at, const std::string& text) {
    const std::string column = at.column ? fmt::format(":{}", at.column) : "";
    text_ += fmt::format("{}:{}{}: {}\n", at.file, at.line, column, text);
  }

  void AddExcerpt(const models::SourceLine& at, const std::string& label) {
    const std::optional<std::string_view> source = sources_.Line(at.file, at.line);
    if (!source) {
      if (!label.empty()) AddLine(at, Note(label));
      return;
    }
    const std::string_view line = *source;
    std::string indent;
    for (const char c : line.substr(0, at.column ? at.column - 1 : line.find_first_not_of(" \t"))) {
      if (StartsCharacter(c)) indent += c == '\t' ? c : ' ';
    }
    text_ += fmt::format("{:5} | {}\n      | {}{}\n", at.line, line, indent,
                         Paint("1;32", label.empty() ? "^" : "^ " + label));
  }

  void AddCircumstances(const models::Finding& finding) {
    std::vector<std::string> parts;
    if (!finding.kernel.empty()) parts.push_back("in kernel " + finding.kernel);
    if (!finding.core.empty())
      parts.push_back((finding.count > 1 ? "first on " : "on ") + finding.core);
    if (finding.count > 1) parts.push_back(fmt::format("{} times", finding.count));
    if (!parts.empty()) text_ += "  " + Join(parts, ", ") + "\n";
    if (!finding.hint.empty()) text_ += "  " + Paint("1;32", "hint") + ": " + finding.hint + "\n";
    text_ += "\n";
  }

  bool color_;
  std::string text_;
  SourceText sources_;
};

}  // namespace

std::string FindingsText(const std::vector<models::Finding>& findings, bool color) {
  Diagnostics diagnostics(color);
  for (const models::Finding& finding : findings) diagnostics.Add(finding);
  return diagnostics.text();
}

}  // namespace aicsim::sim
