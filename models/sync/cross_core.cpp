#include "models/sync/cross_core.h"

#include <fmt/core.h>

#include <algorithm>

namespace aicsim::models {
namespace {

using isa::CoreKind;

constexpr int kIdsPerCore = 16;
constexpr size_t kCounterLimit = 15;
// Mode 4 has counters of its own, and the cube core has a set of them for each vector core.
constexpr int kPairMode = 4;

int CounterOf(const Flag& flag) {
  if (flag.mode == kMessageMode) return 3 * kIdsPerCore;
  return flag.mode == kPairMode ? kIdsPerCore + flag.id : flag.id;
}
int RouteNumber(const Flag& flag) { return flag.mode * 2 * kIdsPerCore + flag.id; }

std::string Names(const std::vector<CoreId>& cores) {
  constexpr size_t kShown = 3;
  std::string names;
  for (size_t i = 0; i < std::min(cores.size(), kShown); ++i)
    names += (i == 0 ? "" : ", ") + CoreName(cores[i]);
  return cores.size() > kShown ? fmt::format("{} and {} more", names, cores.size() - kShown)
                               : names;
}

}  // namespace

void CrossCore::EndLaunch() {
  for (const auto* unconsumed : {&counters_, &gathering_}) {
    for (const auto& [key, arrivals] : *unconsumed) {
      if (arrivals.empty()) continue;
      findings_.Add({.severity = isa::Severity::kWarning,
                     .kind = isa::FaultKind::kFlag,
                     .message = fmt::format(
                         "cross-core flag {} ends the kernel with {} set(s) that no wait took",
                         key.second % kIdsPerCore, arrivals.size()),
                     .hint = "give each CrossCoreSetFlag a CrossCoreWaitFlag",
                     .locations = {{arrivals.back().site, "set here"}},
                     .core = CoreName(key.first)});
    }
  }
}

std::vector<CoreId> CrossCore::Running(CoreKind kind, std::optional<int> group) const {
  std::vector<CoreId> cores;
  std::copy_if(cores_.begin(), cores_.end(), std::back_inserter(cores), [&](CoreId core) {
    return KindOf(core) == kind && GroupOf(core) == group.value_or(GroupOf(core));
  });
  return cores;
}

const CrossCore::Route& CrossCore::RouteOf(CoreId setter, const Flag& flag) {
  const auto [entry, added] = routes_.try_emplace({setter, RouteNumber(flag)});
  Route& route = entry->second;
  if (!added) return route;
  const CoreKind kind = KindOf(setter);
  const CoreKind other = kind == CoreKind::kCube ? CoreKind::kVector : CoreKind::kCube;
  const int group = GroupOf(setter);
  const CoreId cube = group * kCoresPerGroup;
  route.counter = CounterOf(flag);
  if (flag.mode == 0) {
    route.setters = route.targets = Running(kind, std::nullopt);
    route.can_complete = route.setters.size() == size_t{blocks_} * CoresPerBlock(type_, kind);
  } else if (flag.mode == kMessageMode) {
    route.setters = {setter};
    route.targets = {setter == cube ? cube + 1 + flag.id : cube};
  } else if (flag.mode != kPairMode) {
    route.setters = Running(kind, group);
    route.targets = Running(flag.mode == 1 ? kind : other, group);
  } else if (kind == CoreKind::kCube) {
    route = {{setter}, {cube + 1 + flag.id / kIdsPerCore}, kIdsPerCore + flag.id % kIdsPerCore};
  } else {
    route = {{setter}, {cube}, route.counter + (setter - cube - 1) * kIdsPerCore};
  }
  return route;
}

void CrossCore::Set(const Event& set) {
  const Route& route = RouteOf(set.core, set.flag);
  const int number = RouteNumber(set.flag);
  gathering_[{set.core, number}].push_back({{set.end(), set.id}, set.site});
  const auto has_set = [&](CoreId core) { return !gathering_[{core, number}].empty(); };
  if (!route.can_complete || !std::all_of(route.setters.begin(), route.setters.end(), has_set))
    return;

  Arrival arrival{.site = set.site, .sets = std::make_shared<std::vector<EventId>>()};
  for (const CoreId core : route.setters) {
    std::deque<Arrival>& sets = gathering_[{core, number}];
    if (sets.front().last.time >= arrival.last.time) arrival.last = sets.front().last;
    arrival.sets->push_back(sets.front().last.event);
    sets.pop_front();
  }
  Deliver(route, set, arrival);
}

void CrossCore::Deliver(const Route& route, const Event& set, const Arrival& arrival) {
  for (const CoreId target : route.targets) {
    std::deque<Arrival>& counter = counters_[{target, route.counter}];
    counter.push_back(arrival);
    if (set.flag.mode == kMessageMode) {
      if (KindOf(target) == CoreKind::kCube) senders_[target].push_back(set.core);
    } else if (counter.size() > kCounterLimit) {
      findings_.Add(
          {.kind = isa::FaultKind::kFlag,
           .message = fmt::format("cross-core flag {} of {} is set {} times ahead of its waits; "
                                  "its counter ends at {}",
                                  set.flag.id, CoreName(target), counter.size(), kCounterLimit),
           .hint = "make the setter wait for a flag back from the other core before it runs this "
                   "far ahead",
           .locations = {{set.site}},
           .core = CoreName(set.core)});
    }
    wake_(target);
  }
}

std::optional<CrossCore::Arrival> CrossCore::TryWait(const Event& wait) {
  std::deque<Arrival>& counter = counters_[{wait.core, CounterOf(wait.flag)}];
  if (counter.empty()) return std::nullopt;
  Arrival arrival = std::move(counter.front());
  counter.pop_front();
  return arrival;
}

std::pair<CoreId, std::any> CrossCore::Collect(CoreId cube) {
  const CoreId sender = senders_[cube].front();
  senders_[cube].pop_front();
  std::any letter = std::move(letters_[sender].front());
  letters_[sender].pop_front();
  return {sender, std::move(letter)};
}

std::string CrossCore::Awaited(const Event& wait) const {
  for (const auto& [key, route] : routes_) {
    const auto pending = gathering_.find(key);
    const bool feeds_wait = route.counter == CounterOf(wait.flag) &&
                            std::count(route.targets.begin(), route.targets.end(), wait.core) > 0;
    if (!feeds_wait || pending == gathering_.end() || pending->second.empty()) continue;
    if (!route.can_complete) {
      return fmt::format("all {} blocks must set it, but the chip cannot run that many at once",
                         blocks_);
    }
    std::vector<CoreId> missing;
    for (const CoreId core : route.setters) {
      const auto sets = gathering_.find({core, key.second});
      if (sets == gathering_.end() || sets->second.empty()) missing.push_back(core);
    }
    return fmt::format("{} of the {} cores that must set it never did: {}", missing.size(),
                       route.setters.size(), Names(missing));
  }
  const CoreKind other = KindOf(wait.core) == CoreKind::kCube ? CoreKind::kVector : CoreKind::kCube;
  const std::vector<CoreId> partners = Running(other, GroupOf(wait.core));
  return partners.empty()
             ? "no core has set it"
             : fmt::format("no core has set it, its partner {} included", Names(partners));
}

}  // namespace aicsim::models
