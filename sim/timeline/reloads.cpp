#include "sim/timeline/reloads.h"

namespace aicsim::timeline {

namespace {

constexpr int kSlotBits = 14;

size_t Slot(uint64_t key) { return key * 0x9e3779b97f4a7c15 >> (64 - kSlotBits); }

}  // namespace

void ReloadFinder::Add(CoreId core, OperationId operation, const isa::Access& access,
                       std::map<OperationId, Reloads>& reloads) {
  stores_.resize(size_t{1} << kSlotBits);
  loads_.resize(size_t{1} << kSlotBits);
  if (core >= std::ssize(stored_)) stored_.resize(core + 1);
  const Transfer now{access.begin(), launch_, core, operation, stored_[core]};
  const auto same_place = [&](const Transfer& before) {
    return before.launch == launch_ && before.address == now.address;
  };
  Transfer& store = stores_[Slot(now.address)];
  if (access.writes()) {
    stored_[core] += access.bursts.bytes();
    store = now;
    // The sum of atomic stores exists only in GM.
    if (access.reads()) store.core = -models::kCoresPerGroup;
  } else if (same_place(store)) {
    if (models::GroupOf(store.core) != models::GroupOf(core)) return;
    Reloads& counts = reloads[operation];
    ++counts.read_back;
    counts.store = store.operation;
    counts.held_bytes = std::max(counts.held_bytes, stored_[store.core] - store.stored_before);
  } else {
    Transfer& load = loads_[Slot(now.address ^ uint64_t(core) << 48)];
    if (same_place(load) && load.core == core) ++reloads[operation].repeated;
    load = now;
  }
}

}  // namespace aicsim::timeline
