// A transfer ends when the slowest of four limits lets it: its core's port, its window of requests
// in flight, its turn at L2 and HBM, and the arrival of lines that another transfer is fetching.
#include "models/memory_system.h"

#include <algorithm>
#include <vector>

#include "models/gm_requests.h"
#include "models/l2_cache.h"
#include "models/shared_channel.h"

namespace aicsim::models {
namespace {

using isa::Index;
using isa::Memory;

const GmPath& PathOf(const GmPaths& paths, const isa::TransferWork& work) {
  if (work.from == Memory::kGm) {
    if (work.to == Memory::kUb) return paths.gm_to_ub;
    return work.to == Memory::kL1 ? paths.gm_to_l1 : paths.gm_to_l0;
  }
  if (work.from == Memory::kUb) return paths.ub_to_gm;
  return work.from == Memory::kL1 ? paths.l1_to_gm : paths.l0c_to_gm;
}

// What one instruction asks of L2 and HBM.
struct Demand {
  Requests requests;
  double hits = 0;  // Lines, as are the next two.
  double misses = 0;
  double contended = 0;     // In use by another core.
  Cycles arrival_wait = 0;  // Summed over lines that are still on their way into L2.
  double far_requests = 0;  // Those that wait for HBM.
  Cycles far_latency = 0;   // Summed over those, beyond the latency of HBM.
  Cycles l2_service = 0;
  Cycles hbm_service = 0;
  Cycles blocking = 0;          // How long its misses keep L2 from serving other reads.
  Cycles conflict_service = 0;  // The part of both that contended lines added.

  double lines() const { return hits + misses; }
  // What a request that waits for HBM adds to its latency, on an idle chip.
  Cycles MissPenalty(const Platform& platform) const {
    return far_requests > 0 ? platform.hbm.latency_cycles + far_latency / far_requests : 0;
  }
};

// A transfer that later ones may meet on the same lines.
struct Flight {
  uint32_t tag = 0;
  CoreId core = 0;
  Cycles end = 0;
  Cycles arrival = 0;  // When L2 has its lines.
};

// Requests take turns in a pipe's window, each for as long as its answer takes.
struct Port {
  Cycles window_free = 0;
};

// The time that a long run of like transfers takes each, with nothing else on the chip.
struct Pace {
  Cycles streaming;
  Cycles request_cycles;
  double in_flight;

  Cycles Sending(double requests) const { return std::max(streaming, requests * request_cycles); }
  Cycles operator()(double requests, Cycles summed_latency) const {
    return std::max(Sending(requests), summed_latency / in_flight);
  }
};

// Takes penalties out of the cycles that a transfer spent beyond its ideal, while any are left.
class LossLedger {
 public:
  LossLedger(Cost& cost, Cycles ideal)
      : cost_(cost), left_(std::max(cost.occupancy + cost.latency - ideal, 0.0)) {}

  void Charge(Penalty penalty, Cycles cycles) {
    const Cycles charged = std::clamp(cycles, 0.0, left_);
    cost_.lost[Index(penalty)] += static_cast<float>(charged);
    left_ -= charged;
  }
  Cycles left() const { return left_; }

 private:
  Cost& cost_;
  Cycles left_;
};

}  // namespace

struct MemorySystem::State {
  // More than can be in flight at once.
  static constexpr uint32_t kFlights = 4096;

  explicit State(const Platform& chip)
      : platform(chip),
        cache(chip.l2_bytes, chip.l2_policy.line_bytes, chip.l2_policy.sector_bytes),
        l2(chip, chip.l2),
        l2_reads(chip, chip.l2),
        hbm(chip, chip.hbm),
        flights(kFlights),
        ports(chip.cube_cores * kCoresPerGroup * isa::kPipeCount),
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
      const Cycles fetch = hbm.Service(bytes, 0, false);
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

  // A core's first transfer of a launch holds up those behind it too.
  Cycles FirstAccessDelay(CoreId core, Cycles start) {
    if (first_answer[core] < 0) {
      first_answer[core] =
          start + platform.FromNanoseconds(platform.gm.first_access_ns +
                                           platform.gm.first_access_core_ns * cores_begun++);
    }
    return std::max(first_answer[core] - start, 0.0);
  }

  void NextTag() { tag = tag % ((1U << L2Cache::kTagBits) - 1) + 1; }

  Platform platform;
  L2Cache cache;
  SharedChannel l2;
  SharedChannel l2_reads;  // Reads queue here too, behind the misses of others.
  SharedChannel hbm;
  std::vector<Flight> flights;
  std::vector<Port> ports;
  std::vector<Cycles> first_answer;  // By core; negative until its first transfer.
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
  std::ranges::fill(state_->ports, Port{});
  std::ranges::fill(state_->first_answer, -1);
  state_->cores_begun = 0;
}

Cost MemorySystem::Transfer(CoreId core, const isa::Description& instruction, Cycles start) {
  State& state = *state_;
  const Platform& platform = state.platform;
  const auto& work = std::get<isa::TransferWork>(instruction.work);
  const GmPath& path = PathOf(platform.gm, work);

  state.NextTag();
  Demand demand;
  for (const isa::Access& access : instruction.accesses) {
    if (access.at.memory != Memory::kGm) continue;
    state.Add(demand, access, work.form, path.same_address_weight, core, start);
  }
  const Requests& requests = demand.requests;

  Pace pace{requests.port_bytes / path.bytes_per_cycle,
            SplittingOf(platform.gm, work.form).request_cycles,
            static_cast<double>(path.requests_in_flight)};
  const Cycles draining = work.from != Memory::kL0c ? 0
                                                    : static_cast<double>(work.source_bytes) /
                                                          platform.on_chip.l0c_read_bytes_per_cycle;
  pace.streaming = std::max(pace.streaming, draining);
  Pace ideal_pace = pace;
  ideal_pace.streaming = std::max(requests.bytes / path.bytes_per_cycle, draining);
  const Cycles near = platform.l2.latency_cycles + path.latency_cycles;
  const double far_share = demand.far_requests / requests.actual;
  const Cycles penalty = demand.MissPenalty(platform);
  const Cycles unloaded = near + far_share * penalty;
  const Cycles hit_answer = near + state.l2.LoadLatency(start);
  const Cycles miss_answer = hit_answer + penalty + state.hbm.LoadLatency(start);
  const Cycles answer = hit_answer + far_share * (miss_answer - hit_answer);

  // The port and the window.
  const Cycles sending = pace.Sending(requests.actual);
  const double window_share = std::min(requests.actual / pace.in_flight, 1.0);
  Port& port = state.ports[core * isa::kPipeCount + Index(instruction.pipe)];
  port.window_free = std::max(port.window_free, start) + requests.actual * answer / pace.in_flight;
  const Cycles last_window = sending * std::min(pace.in_flight / requests.actual, 1.0);
  Cycles held = std::max(sending, port.window_free - start - answer + last_window);
  // Hits free the window sooner, but one miss is enough to keep the whole transfer waiting.
  Cycles landed = std::max(held + answer, far_share > 0 ? last_window + miss_answer : 0);

  // The shared channels. A short transfer waits with only a part of its pipe's window.
  const Cycles read_service = work.from == Memory::kGm ? demand.l2_service + demand.blocking : 0;
  const Cycles queued = std::max({state.l2.Reserve(start, demand.l2_service),
                                  state.l2_reads.Reserve(start, read_service),
                                  state.hbm.Reserve(start, demand.hbm_service)});
  held = std::max(held, queued * window_share);
  landed = std::max(landed, queued + unloaded);
  const Cycles own_arrival = demand.far_requests > 0 ? landed - near : 0;

  const Cycles arrival_wait = demand.arrival_wait / demand.lines();
  held = std::max({held, path.least_cycles, (arrival_wait + near - answer) * window_share});
  landed = std::max({landed, held, arrival_wait + near});
  state.flights[state.tag % State::kFlights] = {state.tag, core, start + landed,
                                                start + std::max(own_arrival, arrival_wait)};

  Cost cost{.occupancy = held,
            .latency = landed - held,
            .l2_hits = static_cast<uint32_t>(demand.hits),
            .l2_misses = static_cast<uint32_t>(demand.misses),
            .l2_service = static_cast<float>(demand.l2_service),
            .hbm_service = static_cast<float>(demand.hbm_service)};
  const auto paced = [&](double count) { return pace(count, count * near); };
  const Cycles ideal = ideal_pace(requests.ideal, requests.ideal * near);
  const Cycles aligned = std::max(paced(requests.aligned), path.least_cycles);
  const Cycles actual = std::max(paced(requests.actual), path.least_cycles);
  const Cycles missing =
      std::max(pace(requests.actual, requests.actual * unloaded) + unloaded - near,
               far_share > 0 ? last_window + penalty : 0);
  LossLedger ledger(cost, ideal_pace.Sending(requests.ideal) + near);
  ledger.Charge(Penalty::kMisalignment, actual - aligned);
  ledger.Charge(
      work.form == isa::TransferForm::kPlain ? Penalty::kShortBurst : Penalty::kLayoutConversion,
      aligned - ideal);
  ledger.Charge(Penalty::kL2Miss, std::max(missing, arrival_wait) - actual);
  const Cycles shared =
      std::min(ledger.left(), std::max(queued, sending + answer - unloaded) - sending +
                                  (answer - unloaded) * requests.actual / pace.in_flight);
  const Cycles service = std::max(demand.l2_service, demand.hbm_service);
  const double conflict_share = std::min(demand.conflict_service / service, 1.0);
  ledger.Charge(Penalty::kSameAddress, shared * conflict_share);
  ledger.Charge(Penalty::kSharedBandwidth, shared * (1 - conflict_share));

  cost.occupancy += state.FirstAccessDelay(core, start);
  return cost;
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
  // One line slips in between the requests of long transfers: it meets their load, not their queue.
  state.l2.Reserve(start, demand.l2_service);
  state.hbm.Reserve(start, demand.hbm_service);
  const bool far = demand.far_requests > 0;
  const Cycles miss = demand.MissPenalty(platform);
  const Cycles load = state.l2.LoadLatency(start) + (far ? state.hbm.LoadLatency(start) : 0);

  Cost cost{.occupancy = platform.l2.latency_cycles + miss + load,
            .l2_hits = static_cast<uint32_t>(demand.hits),
            .l2_misses = static_cast<uint32_t>(demand.misses),
            .l2_service = static_cast<float>(demand.l2_service),
            .hbm_service = static_cast<float>(demand.hbm_service)};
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
