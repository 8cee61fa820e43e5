#include "tools/tune/winners.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/sweep/ranking.h"

namespace aicsim::tune {
namespace {

using sweep::Axis;

bool IsChosen(const Axis& axis) { return axis.is_chosen; }

void PrintRanking(const sweep::Plan& plan, const sweep::Results& results,
                  const sweep::Ranking& ranking, size_t keep) {
  const std::vector<size_t>& points = ranking.points;
  const double best = Microseconds(results.At(points.front()));
  fmt::print("{}\n{:>4}  {:>10}  {:>9}  point\n", plan.Label(points.front(), IsChosen), "rank",
             "time (us)", "over best");
  for (size_t rank = 0; rank < std::min(keep, points.size()); ++rank) {
    const double time = Microseconds(results.At(points[rank]));
    fmt::print("{:4}  {:10.2f}  {:8.2f}x  {}\n", rank + 1, time, time / best,
               plan.Label(points[rank], IsChosen));
  }
  if (points.size() > keep) fmt::print("      and {} more (raise --top)\n", points.size() - keep);
  if (const std::string& warning = results.At(points.front()).message; !warning.empty())
    fmt::print("The winner has a warning: {}\n", warning);
  fmt::print("Run the winner:\n{}\n", RunCommand(plan.PointAt(points.front())));
}

// As where a macro is misspelt, or the source defines it again.
bool ChangesNothing(const sweep::Plan& plan, const sweep::Results& results, const Axis& axis) {
  bool has_run = false;
  for (const auto& points :
       plan.Groups([&](const Axis& other) { return other.leader != axis.leader; })) {
    const sweep::Result& first = results.At(points.front());
    has_run |= first.status == "ok";
    for (const size_t index : points) {
      if (results.At(index).status != first.status || results.At(index).metrics != first.metrics)
        return false;
    }
  }
  return has_run;
}

}  // namespace

bool PrintWinners(const sweep::Plan& plan, const sweep::Results& results, size_t keep) {
  bool all_have_one = true;
  for (const sweep::Ranking& ranking : Rank(plan, results)) {
    fmt::print("\nBest{}: ", ranking.problem.empty() ? "" : " for " + ranking.problem);
    if (ranking.points.empty()) {
      fmt::print("none, since no point is ok\n");
      all_have_one = false;
    } else {
      PrintRanking(plan, results, ranking, keep);
    }
  }
  fmt::print("\n");
  for (const Axis& axis : plan.axes()) {
    if (axis.is_chosen && axis.values.size() > 1 && ChangesNothing(plan, results, axis))
      fmt::print("note: {} changes nothing; does the code use it, or define it again?\n",
                 axis.name);
  }
  return all_have_one;
}

}  // namespace aicsim::tune
