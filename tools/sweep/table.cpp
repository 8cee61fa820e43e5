#include "tools/sweep/table.h"

#include <fmt/core.h>

#include "sim/io/user_text.h"
#include "tools/sweep/ranking.h"

namespace aicsim::sweep {
namespace {

// Quoted as RFC 4180 says. Text that a spreadsheet would run as a formula gets an apostrophe.
std::string Cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0 && !sim::ToNumber(text)) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  return '"' + sim::Join(sim::Split(text, "\""), "\"\"") + '"';
}

std::string Line(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = Cell(cell);
  return sim::Join(cells, ",") + "\n";
}

}  // namespace

std::string Csv(const Plan& plan, const Results& results) {
  std::vector<std::string> header = {"kernel"};
  for (const Axis& axis : plan.axes()) header.push_back(axis.name);
  header.emplace_back("status");
  header.insert(header.end(), MetricNames().begin(), MetricNames().end());
  header.emplace_back("message");
  std::vector<std::string> ranks(plan.size());
  if (plan.has_choice()) header.insert(header.end(), {"rank", "command"});
  for (const Ranking& ranking : Rank(plan, results)) {
    for (size_t i = 0; i < ranking.points.size(); ++i)
      ranks[ranking.points[i]] = std::to_string(i + 1);
  }
  std::string csv = Line(header);
  for (size_t index = 0; index < plan.size(); ++index) {
    std::vector<std::string> cells = {plan.kernel()};
    const std::vector<size_t> coordinates = plan.Coordinates(index);
    for (size_t axis = 0; axis < coordinates.size(); ++axis) {
      cells.push_back(plan.axes()[axis].values[coordinates[axis]]);
    }
    const Result& result = results.At(index);
    cells.push_back(result.status);
    for (const std::optional<double>& metric : result.metrics) {
      cells.push_back(metric ? fmt::format("{:.12g}", *metric) : "");
    }
    cells.resize(2 + coordinates.size() + MetricNames().size());
    cells.push_back(result.message);
    if (plan.has_choice())
      cells.insert(cells.end(), {ranks[index], RunCommand(plan.PointAt(index))});
    csv += Line(std::move(cells));
  }
  return csv;
}

}  // namespace aicsim::sweep
