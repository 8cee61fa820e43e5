#include "models/memory/memory_system.h"

#include <algorithm>
#include <vector>

#include "models/memory/l2_cache.h"
#include "models/memory/shared_channel.h"
#include "models/timing/gm_transfer.h"

namespace aicsim::models {
namespace {

using isa::Index;
using isa::Memory;

// A transfer that later ones may meet on the same lines.
struct Flight {
  uint32_t tag = 0;
  CoreId core = 0;
  Cycles end = 0;
  Cycles arrival = 0;  // When L2 has its lines.
};

}  // namespace

struct MemorySystem::State {
  // More than can be in flight at once.
  static constexpr uint32_t kFlights = L2Cache::kRecentTags;

  explicit State(const Platform& chip)
      : platform(chip),
        cache(chip.l2_bytes, chip.l2_policy.line_bytes, chip.l2_policy.sector_bytes,
              chip.l2_policy.dirty_share),
        l2(chip, chip.l2),
        l2_reads(chip, chip.l2),
        hbm(chip, chip.hbm),
        flights(kFlights),
        window_free(chip.cube_cores * kCoresPerGroup * isa::kPipeCount),
        first_answer(chip.cube_cores * kCoresPerGroup) {}

  void Meet(Demand& demand, const L2Cache::Outcome& outcome, CoreId core, Cycles now) const {
    for (const L2Cache::Reuse& reuse : outcome.reuses) {
      const Flight& earlier = flights[reuse.tag % kFlights];
      if (earlier.tag != reuse.tag || earlier.end <= now) continue;
      if (earlier.core != core) demand.contended += reuse.lines;
      demand.arrival_wait += reuse.lines * std::max(earlier.arrival - now, 0.0);
    }
  }

  void Add(Demand& demand, const isa::Access& access, isa::TransferForm form,
           double conflict_weight, CoreId core, Cycles now) {
    const bool write = access.writes();
    const bool bypass = access.at.bypass_l2;
    const L2Cache::Use cached_use = write ? L2Cache::Use::kWrite : L2Cache::Use::kRead;
    const L2Cache::Outcome& outcome = cache.Touch(access.at.address, access.bursts,
                                                  bypass ? L2Cache::Use::kBypass : cached_use, tag);
    const Requests requests = CountRequests(platform, access, form);
    const auto misses = static_cast<double>(outcome.misses);
    const double lines = static_cast<double>(outcome.hits) + misses;
    const double contended_before = demand.contended;
    Meet(demand, outcome, core, now);
    demand.requests += requests;
    demand.hits += lines - misses;
    demand.misses += misses;

    const auto line_bytes = static_cast<double>(platform.l2_policy.line_bytes);
    const Cycles serving = l2.Service(requests.bytes, requests.actual, write);
    const double far_share = bypass ? misses / lines : 0;
    const double far_requests = far_share * requests.actual;
    if (bypass) {
      demand.far_requests += far_requests;
      demand.hbm_service += hbm.Service(far_share * requests.bytes, far_requests, write);
    } else if (access.reads()) {
      // Only the first request to a sector waits for HBM. A plain write fetches nothing.
      const auto sectors = static_cast<double>(outcome.missing_sectors);
      const double bytes = sectors * static_cast<double>(platform.l2_policy.sector_bytes);
      const double fills = std::min(sectors, requests.actual * misses / lines);
      const Cycles fetch = hbm.Service(bytes, fills, false);
      demand.far_requests += fills;
      demand.far_latency += fills * platform.l2_policy.fill_cycles;
      demand.hbm_service += fetch;
      demand.blocking += platform.l2_policy.miss_blocking *
                         std::max(fetch - serving * fills / requests.actual, 0.0);
    }
    demand.hbm_service += hbm.Service(outcome.write_backs * line_bytes, 0, true);
    const bool atomic = access.kind == isa::AccessKind::kAtomic;
    demand.l2_service += serving * (atomic ? platform.l2_policy.atomic_factor : 1);

    const double conflicts = conflict_weight * (demand.contended - contended_before);
    const Cycles at_l2 = conflicts * (1 - far_share) * platform.l2.same_address_cycles;
    const Cycles at_hbm = conflicts * far_share * platform.hbm.same_address_cycles;
    demand.l2_service += at_l2;
    demand.hbm_service += at_hbm;
    demand.conflict_service += at_l2 + at_hbm;
  }

  void NextTag() { tag = tag % UINT32_MAX + 1; }

  Platform platform;
  L2Cache cache;
  SharedChannel l2;
  SharedChannel l2_reads;  // Reads queue here too, behind the misses of others.
  SharedChannel hbm;
  std::vector<Flight> flights;
  std::vector<Cycles> window_free;   // By core and pipe.
  std::vector<Cycles> first_answer;  // By core; negative until its first transfer.
  Cycles first_transfer = 0;         // Of any core.
  int cores_begun = 0;
  uint32_t tag = 0;
};

MemorySystem::MemorySystem(const Platform& platform) : state_(std::make_unique<State>(platform)) {
  BeginLaunch();
}

MemorySystem::~MemorySystem() = default;

void MemorySystem::BeginLaunch() {
  state_->l2.Restart();
  state_->l2_reads.Restart();
  state_->hbm.Restart();
  std::ranges::fill(state_->flights, Flight{});
  std::ranges::fill(state_->window_free, 0);
  std::ranges::fill(state_->first_answer, -1);
  state_->cores_begun = 0;
}

Cycles MemorySystem::FirstAccessDelay(CoreId core, Cycles start) {
  const Platform& platform = state_->platform;
  Cycles& first_answer = state_->first_answer[core];
  if (first_answer < 0) {
    if (state_->cores_begun == 0) state_->first_transfer = start;
    first_answer =
        state_->first_transfer +
        platform.FromNanoseconds(platform.gm.first_access_ns +
                                 platform.gm.first_access_core_ns * state_->cores_begun++);
  }
  return std::max(first_answer - start, 0.0);
}

Cost MemorySystem::Transfer(CoreId core, const isa::Description& instruction, Cycles start) {
  State& state = *state_;
  const auto& work = std::get<isa::TransferWork>(instruction.work);
  const double conflict_weight = PathOf(state.platform.gm, work).same_address_weight;
  state.NextTag();
  Demand demand;
  for (const isa::Access& access : instruction.accesses) {
    if (access.at.memory != Memory::kGm) continue;
    state.Add(demand, access, work.form, conflict_weight, core, start);
  }

  Cycles& window_free = state.window_free[core * isa::kPipeCount + Index(instruction.pipe)];
  Congestion congestion{.l2_latency = state.l2.LoadLatency(start),
                        .hbm_latency = state.hbm.LoadLatency(start),
                        .window_busy = std::max(window_free - start, 0.0)};
  const double turns = demand.requests.actual / InFlight(state.platform.gm, work);
  const Cycles behind_misses =
      work.from == Memory::kGm
          ? state.l2_reads.Reserve(start, demand.l2_service + demand.blocking, turns)
          : state.platform.l2_policy.write_blocking * state.hbm.Wait(start, turns);
  congestion.served = std::max({behind_misses, state.l2.Reserve(start, demand.l2_service, turns),
                                state.hbm.Reserve(start, demand.hbm_service, turns)});

  const TransferTime time = TimeTransfer(state.platform, work, demand, congestion);
  window_free = start + time.window_busy;
  state.flights[state.tag % State::kFlights] = {
      state.tag, core, start + time.cost.occupancy + time.cost.latency, start + time.arrival};
  return time.cost;
}

Cost MemorySystem::ScalarLine(CoreId core, uint64_t address, bool write, Cycles start) {
  State& state = *state_;
  const Platform& platform = state.platform;
  const isa::Access access{
      .at = {.address = address},
      .bursts = {.length = static_cast<uint64_t>(platform.scalar.cache_line_bytes)},
      .kind = write ? isa::AccessKind::kWrite : isa::AccessKind::kRead};
  state.NextTag();
  Demand demand;
  state.Add(demand, access, isa::TransferForm::kPlain, 1, core, start);
  const Cycles miss = demand.MissPenalty(platform);
  const Cycles load =
      state.l2.LoadLatency(start) + (demand.far_requests > 0 ? state.hbm.LoadLatency(start) : 0);
  // One line slips in between the requests of long transfers: it meets their load, not their queue.
  state.l2.Reserve(start, demand.l2_service, 1);
  state.hbm.Reserve(start, demand.hbm_service, 1);

  Cost cost = demand.Counted();
  cost.occupancy = platform.l2.latency_cycles + miss + load;
  cost.lost[Index(Penalty::kL2Miss)] = static_cast<float>(miss);
  cost.lost[Index(Penalty::kSharedBandwidth)] = static_cast<float>(load);
  return cost;
}

void MemorySystem::HostWrite(isa::ByteRange range) {
  if (range.empty()) return;
  // A warm line is clean: the host's copy has reached HBM as well.
  const isa::Bursts bytes{.length = range.end - range.begin};
  state_->cache.Touch(range.begin, bytes, L2Cache::Use::kDrop);
  if (state_->platform.l2_policy.warm_start) {
    state_->cache.Touch(range.begin, bytes, L2Cache::Use::kRead);
  }
}

}  // namespace aicsim::models
