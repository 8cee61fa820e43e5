#include "sim/explain/page_launches.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <string_view>
#include <tuple>

namespace aicsim::explain {

namespace {

using sim::LaunchProfile;

// What the launches of a group have in common.
enum class Likeness : uint8_t { kNothing, kKernelAndWork, kKernel };

uint64_t BytesMoved(const LaunchProfile& launch) {
  uint64_t bytes = 0;
  for (const sim::LaunchTotals::Path& path : launch.totals.paths) bytes += path.bytes;
  return bytes;
}

std::vector<LaunchGroup> Group(const std::vector<LaunchProfile>& launches,
                               const std::vector<size_t>& wanted, const std::set<size_t>& named,
                               Likeness likeness) {
  std::map<std::tuple<size_t, std::string_view, bool, uint32_t, uint64_t>, size_t> places;
  std::vector<LaunchGroup> groups;
  for (const size_t index : wanted) {
    const LaunchProfile& launch = launches[index];
    const bool alone = likeness == Likeness::kNothing || named.contains(index);
    const bool by_work = likeness == Likeness::kKernelAndWork;
    const auto [place, added] =
        places.try_emplace({alone ? index : SIZE_MAX, launch.kernel, launch.completed,
                            by_work ? launch.blocks : 0, by_work ? BytesMoved(launch) : 0},
                           groups.size());
    if (added) {
      groups.push_back(
          {.launch = index, .shortest = launch.cycles, .has_finding = named.contains(index)});
    }
    LaunchGroup& group = groups[place->second];
    ++group.count;
    group.total += launch.cycles;
    group.shortest = std::min(group.shortest, launch.cycles);
    if (launch.cycles > launches[group.launch].cycles) group.launch = index;
  }
  return groups;
}

}  // namespace

PageLaunches ChooseLaunches(const std::vector<LaunchProfile>& launches,
                            const std::vector<models::Finding>& findings,
                            const timeline::Selection& selection) {
  std::set<size_t> named;
  for (const models::Finding& finding : findings) {
    if (finding.launch) named.insert(*finding.launch);
  }
  std::vector<size_t> wanted;
  for (size_t i = 0; i < launches.size(); ++i) {
    if (launches.size() <= kPageLaunches || named.contains(i) ||
        selection.Overlaps(launches[i].place.begin, launches[i].end())) {
      wanted.push_back(i);
    }
  }

  std::vector<LaunchGroup> groups;
  for (const Likeness likeness :
       {Likeness::kNothing, Likeness::kKernelAndWork, Likeness::kKernel}) {
    groups = Group(launches, wanted, named, likeness);
    if (groups.size() <= kPageLaunches) return {groups, ""};
  }
  std::ranges::sort(groups, std::greater(), [&](const LaunchGroup& group) {
    return std::tuple(!launches[group.launch].completed, group.has_finding, group.total);
  });
  std::string limit = fmt::format("the {} of {} kernels that have findings or take longest",
                                  kPageLaunches, groups.size());
  groups.resize(kPageLaunches);
  return {groups, limit};
}

}  // namespace aicsim::explain
