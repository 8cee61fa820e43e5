// The accuracy report for a terminal.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/io/user_text.h"
#include "tools/validate/validate.h"

namespace aicsim::validate {
namespace {

std::string FigureColumns(const Comparison& comparison) {
  return fmt::format("{:<15}{:>12.2f}{:>12.2f}{:>+8.1f}%", comparison.figure->name,
                     comparison.measured, comparison.simulated, 100 * comparison.error());
}

std::string CaseTable(const std::vector<Result>& results, bool every_figure) {
  size_t width = 4;
  for (const Result& result : results) width = std::max(width, result.entry.id.size());
  std::string text = fmt::format("{:<{}}  {:<15}{:>12}{:>12}{:>9}  source\n", "case", width,
                                 "figure", "measured", "simulated", "error");
  std::vector<std::string> sources;
  for (const Result& result : results) {
    const Case& entry = result.entry;
    text += fmt::format("{:<{}}  {}", entry.id, width, FigureColumns(result.headline()));
    if (!entry.source.empty()) {
      const size_t number = std::ranges::find(sources, entry.source) - sources.begin();
      if (number == sources.size()) sources.push_back(entry.source);
      text += fmt::format("  [{}]", number + 1);
    }
    if (entry.condition != Condition::kProfiled) text += fmt::format(" {}", Name(entry.condition));
    text += fmt::format("{}{}{}\n", entry.fitted ? " fitted" : "",
                        entry.set_aside ? " set aside" : "", entry.scored ? "" : " unscored");
    for (size_t i = 1; every_figure && i < result.figures.size(); ++i) {
      text += fmt::format("{:<{}}  {}\n", "", width, FigureColumns(result.figures[i]));
    }
  }
  if (!sources.empty()) text += "\n";
  for (size_t i = 0; i < sources.size(); ++i) text += fmt::format("[{}] {}\n", i + 1, sources[i]);
  return text;
}

std::string LeftOut(const std::vector<Case>& cases) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const Case& entry : cases) by_reason[entry.left_out].push_back(entry.id);
  std::string text;
  for (const auto& [reason, ids] : by_reason) {
    text += fmt::format("\nLeft out: {}\n  {}\n", reason, sim::Join(ids, " "));
  }
  return text;
}

std::string BareName(const Errors& errors) { return errors.name; }

std::string NameWithArchitecture(const Errors& errors) {
  return errors.architecture == 0 ? errors.name
                                  : fmt::format("{} {}", errors.architecture, errors.name);
}

std::string ErrorTable(const char* title, const std::vector<Errors>& groups,
                       std::string (*name)(const Errors&)) {
  if (groups.empty()) return {};
  std::string text =
      fmt::format("{:<32}{:>6}{:>8}{:>8}{:>8}\n", title, "cases", "mean", "pipes", "worst");
  for (const Errors& errors : groups) {
    const std::string pipes =
        errors.pipes > 0 ? fmt::format("{:.1f}%", 100 * errors.pipe_mean) : "-";
    text += fmt::format("{:<32}{:>6}{:>7.1f}%{:>8}{:>7.1f}%  {}\n", name(errors), errors.cases,
                        100 * errors.mean, pipes, 100 * errors.worst, errors.worst_case);
  }
  return text + "\n";
}

std::string Ranking(const std::vector<Pair>& pairs) {
  if (pairs.empty()) return {};
  std::string text = fmt::format("{} of {} pairs that differ by over {:.0f}% are ranked right\n",
                                 std::ranges::count(pairs, true, &Pair::right), pairs.size(),
                                 100 * kRankedDifference);
  for (const Pair& pair : pairs) {
    if (!pair.right) text += fmt::format("  wrong: {} should beat {}\n", pair.faster, pair.slower);
  }
  return text + "\n";
}

}  // namespace

std::string AsText(const Accuracy& accuracy, bool every_figure) {
  return ErrorTable("absolute error", accuracy.groups, NameWithArchitecture) +
         ErrorTable("by pipe", accuracy.by_pipe, NameWithArchitecture) +
         ErrorTable("by family", accuracy.by_family, BareName) + Ranking(accuracy.pairs) +
         CaseTable(accuracy.results, every_figure) + LeftOut(accuracy.left_out);
}

}  // namespace aicsim::validate
