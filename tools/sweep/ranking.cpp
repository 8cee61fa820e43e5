#include "tools/sweep/ranking.h"

#include <algorithm>

namespace aicsim::sweep {

std::vector<Ranking> Rank(const Plan& plan, const Results& results) {
  const AxisFilter is_of_problem = [](const Axis& axis) { return !axis.is_chosen; };
  std::vector<Ranking> rankings;
  for (std::vector<size_t>& points : plan.Groups(is_of_problem)) {
    std::string problem = plan.Label(points.front(), is_of_problem);
    std::erase_if(points, [&](size_t index) {
      return results.At(index).status != "ok" || results.At(index).metrics.empty();
    });
    std::ranges::sort(points, {}, [&](size_t index) {
      return std::pair(Microseconds(results.At(index)), index);
    });
    rankings.push_back({std::move(problem), std::move(points)});
  }
  return rankings;
}

}  // namespace aicsim::sweep
