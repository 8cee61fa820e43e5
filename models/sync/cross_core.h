// The counters by which the cores of one launch signal each other.
#pragma once

#include <any>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/core/operation.h"
#include "models/diagnosis/finding.h"

namespace aicsim::models {

// Not one of the manual's modes: it carries the Matmul object's messages, which the chip queues in
// GM. Each core has one counter for them, without a limit. The id of a cube core's set says
// which vector core it is for.
inline constexpr int kMessageMode = 5;

class CrossCore {
 public:
  struct Arrival {
    Milestone last;  // The set that completed it.
    SiteId site = kUnknownSite;
    std::shared_ptr<std::vector<EventId>> sets;
  };

  // `wake` is told of each core whose counter has gained.
  CrossCore(KernelType type, uint32_t blocks, Findings& findings, std::function<void(CoreId)> wake)
      : findings_(findings), wake_(std::move(wake)), type_(type), blocks_(blocks) {}

  // It runs blocks of this launch.
  void AddCore(CoreId core) { cores_.push_back(core); }
  // Warns of signals that nobody waited for.
  void EndLaunch();

  void Set(const Event& set);
  std::optional<Arrival> TryWait(const Event& wait);

  // Who has yet to set the flag that `wait` is stuck on, for a deadlock's message.
  std::string Awaited(const Event& wait) const;

  // A vector core posts a letter before each set in kMessageMode, and its cube core collects one
  // after each wait. Collect also says who sent it.
  void Post(CoreId sender, std::any letter) { letters_[sender].push_back(std::move(letter)); }
  std::pair<CoreId, std::any> Collect(CoreId cube);

 private:
  // Where a set goes. Every one of `setters` must set before each of `targets` gains one.
  struct Route {
    std::vector<CoreId> setters;
    std::vector<CoreId> targets;
    int counter = 0;
    bool can_complete = true;
  };
  using Key = std::pair<CoreId, int>;  // A core, and one of its counters or routes.

  const Route& RouteOf(CoreId setter, const Flag& flag);
  std::vector<CoreId> Running(isa::CoreKind kind, std::optional<int> group) const;
  void Deliver(const Route& route, const Event& set, const Arrival& arrival);

  Findings& findings_;
  std::function<void(CoreId)> wake_;
  KernelType type_;
  uint32_t blocks_;
  std::vector<CoreId> cores_;
  std::map<Key, Route> routes_;
  std::map<Key, std::deque<Arrival>> gathering_;  // Sets that wait for the route's other setters.
  std::map<Key, std::deque<Arrival>> counters_;
  std::map<CoreId, std::deque<std::any>> letters_;  // By sender.
  std::map<CoreId, std::deque<CoreId>> senders_;    // By cube core, in the order of its counter.
};

}  // namespace aicsim::models
