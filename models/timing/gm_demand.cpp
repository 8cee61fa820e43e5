#include "models/timing/gm_demand.h"

#include <algorithm>

namespace aicsim::models {

Cycles Service(const Platform& platform, const SharedLevel& level, const Traffic& traffic,
               bool write) {
  return std::max(traffic.bytes, traffic.requests * level.least_request_bytes) /
             platform.BytesPerCycle(write ? level.write_gb_per_s : level.read_gb_per_s) +
         traffic.contended * level.same_address_cycles;
}

void Demand::Add(const Platform& platform, const isa::Access& access, isa::TransferForm form,
                 const L2Cache::Outcome& outcome, double contended_lines, double conflict_weight) {
  const L2Policy& policy = platform.l2_policy;
  const Requests own = CountRequests(platform, access, form);
  const auto missed = static_cast<double>(outcome.misses);
  const double lines = static_cast<double>(outcome.hits) + missed;
  requests += own;
  hits += lines - missed;
  misses += missed;
  contended += contended_lines;

  const Cycles serving = Service(platform, platform.l2, {own.bytes, own.actual}, access.writes());
  const double conflicts = conflict_weight * contended_lines;
  const double far_share = access.at.bypass_l2 ? missed / lines : 0;
  if (access.at.bypass_l2) {
    Traffic& far = access.writes() ? hbm_writes : hbm_reads;
    far.bytes += far_share * own.bytes;
    far.requests += far_share * own.actual;
    far.contended += far_share * conflicts;
    far_requests += far_share * own.actual;
  } else if (access.reads()) {
    // Only the first request to a sector waits for HBM. A plain write fetches nothing.
    const auto sectors = static_cast<double>(outcome.missing_sectors);
    const Traffic fills{sectors * static_cast<double>(policy.sector_bytes),
                        std::min(sectors, own.actual * missed / lines)};
    hbm_reads.bytes += fills.bytes;
    hbm_reads.requests += fills.requests;
    far_requests += fills.requests;
    far_latency += fills.requests * policy.fill_cycles;
    blocking += std::max(
        Service(platform, platform.hbm, fills, false) - serving * fills.requests / own.actual, 0.0);
  } else {
    // An L2 that has a new line ready at once waits only for the dirty ones that it displaces.
    const double waiting =
        policy.allocate_cycles > 0 ? missed : std::min(outcome.write_backs, missed);
    allocating_requests += own.actual * waiting / lines;
  }
  hbm_writes.bytes += outcome.write_backs * static_cast<double>(policy.line_bytes);

  const Cycles at_l2 = conflicts * (1 - far_share) * platform.l2.same_address_cycles;
  l2_service += serving * (access.kind == isa::AccessKind::kAtomic ? policy.atomic_factor : 1);
  l2_service += at_l2;
  conflict_service += at_l2 + conflicts * far_share * platform.hbm.same_address_cycles;
}

Cost Demand::Counted(const Platform& platform) const {
  return {.l2_hits = static_cast<uint32_t>(hits),
          .l2_misses = static_cast<uint32_t>(misses),
          .l2_service = static_cast<float>(l2_service),
          .hbm_service = static_cast<float>(Service(platform, platform.hbm, hbm_reads, false) +
                                            Service(platform, platform.hbm, hbm_writes, true))};
}

}  // namespace aicsim::models
