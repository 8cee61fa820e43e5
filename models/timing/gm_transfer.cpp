#include "models/timing/gm_transfer.h"

#include <algorithm>

namespace aicsim::models {
namespace {

using isa::Memory;

// Takes penalties out of the cycles that a transfer spent beyond its ideal, while any are left.
class LossLedger {
 public:
  LossLedger(Cost& cost, Cycles ideal)
      : cost_(cost), left_(std::max(cost.occupancy + cost.latency - ideal, 0.0)) {}

  void Charge(Penalty penalty, Cycles cycles) {
    const Cycles charged = std::clamp(cycles, 0.0, left_);
    cost_.lost[isa::Index(penalty)] += static_cast<float>(charged);
    left_ -= charged;
  }
  Cycles left() const { return left_; }

 private:
  Cost& cost_;
  Cycles left_;
};

class Transfer {
 public:
  Transfer(const Platform& platform, const isa::TransferWork& work, const Demand& demand,
           const Congestion& congestion)
      : demand_(demand),
        requests_(demand.requests),
        congestion_(congestion),
        path_(PathOf(platform.gm, work)),
        form_(work.form),
        request_cycles_(SplittingOf(platform.gm, work.form).request_cycles),
        request_slots_(SplittingOf(platform.gm, work.form).request_slots),
        in_flight_(InFlight(platform.gm, work)),
        draining_(work.from == Memory::kL0c ? static_cast<double>(work.source_bytes) /
                                                  platform.on_chip.l0c_read_bytes_per_cycle
                                            : 0),
        far_share_(demand.far_requests / requests_.actual),
        near_(platform.l2.latency_cycles + path_.latency_cycles),
        miss_penalty_(demand.MissPenalty(platform)),
        unloaded_(near_ + far_share_ * miss_penalty_),
        load_(congestion.l2_latency + far_share_ * congestion.hbm_latency),
        sending_(Sending(requests_.port_bytes, requests_.actual)),
        last_window_(sending_ * std::min(in_flight_ / requests_.actual, 1.0)) {}

  TransferTime Time() const {
    const Cycles answer = unloaded_ + load_;
    const Cycles window = Window(requests_.actual, answer);
    const Cycles window_busy = congestion_.window_busy + window;
    Cycles held = std::max(sending_, window_busy - answer + last_window_);
    Cycles landed = std::max(held + answer, congestion_.served + unloaded_);
    Cycles fetched = 0;
    if (far_share_ > 0) {
      // Hits free the window sooner, but one miss is enough to keep the whole transfer waiting.
      landed = std::max(landed, last_window_ + near_ + miss_penalty_ + congestion_.l2_latency +
                                    congestion_.hbm_latency);
      fetched = landed - near_;
    }
    // A short transfer waits for others with only a part of its pipe's window.
    const Cycles arrival = demand_.MeanArrivalWait();
    const Cycles waiting = std::max(congestion_.served, arrival + near_ - answer);
    held = std::max(
        {held, path_.least_cycles, waiting * std::min(requests_.actual / in_flight_, 1.0)});
    landed = std::max({landed, held, arrival + near_});

    Cost cost = demand_.Counted();
    cost.occupancy = held;
    cost.latency = landed - held;
    cost.window = static_cast<float>(window);
    ChargeLosses(cost);
    return {cost, window_busy, std::max(fetched, arrival)};
  }

 private:
  Cycles Sending(double bytes, double requests) const {
    return std::max({bytes / path_.bytes_per_cycle, draining_, requests * request_cycles_});
  }
  Cycles Window(double requests, Cycles latency) const { return requests * latency / in_flight_; }
  // What each of a long run of like transfers takes, with nothing else on the chip.
  Cycles Pace(double bytes, double requests, Cycles latency) const {
    return std::max(Sending(bytes, requests), Window(requests, latency));
  }

  // Each penalty is the difference between two transfers that differ in that flaw alone.
  void ChargeLosses(Cost& cost) const {
    const auto hitting = [&](double requests) {
      return std::max(Pace(requests_.port_bytes, requests, near_), path_.least_cycles);
    };
    const Cycles ideal = std::max(Sending(requests_.bytes, requests_.ideal),
                                  Window(requests_.ideal, near_) / request_slots_);
    const Cycles aligned = hitting(requests_.aligned);
    const Cycles actual = hitting(requests_.actual);
    const Cycles missing =
        std::max(Pace(requests_.port_bytes, requests_.actual, unloaded_) + unloaded_ - near_,
                 last_window_ + miss_penalty_);
    LossLedger ledger(cost, Sending(requests_.bytes, requests_.ideal) + near_);
    ledger.Charge(Penalty::kMisalignment, actual - aligned);
    ledger.Charge(
        form_ == isa::TransferForm::kPlain ? Penalty::kShortBurst : Penalty::kLayoutConversion,
        aligned - ideal);
    ledger.Charge(Penalty::kL2Miss, missing - actual);
    // Had it come at another time than the core that fetches its lines, it would have found them.
    ledger.Charge(demand_.contended > 0 ? Penalty::kSameAddress : Penalty::kL2Miss,
                  demand_.MeanArrivalWait() - std::max(missing, actual));

    const Cycles shared = std::min(ledger.left(), std::max(congestion_.served - sending_, load_) +
                                                      Window(requests_.actual, load_));
    const double conflict_share =
        std::min(demand_.conflict_service / std::max(demand_.l2_service, demand_.hbm_service), 1.0);
    ledger.Charge(Penalty::kSameAddress, shared * conflict_share);
    ledger.Charge(Penalty::kSharedBandwidth, shared * (1 - conflict_share));
  }

  const Demand& demand_;
  const Requests& requests_;
  const Congestion& congestion_;
  const GmPath& path_;
  isa::TransferForm form_;
  Cycles request_cycles_;
  double request_slots_;
  double in_flight_;
  Cycles draining_;  // Reading L0C, for a Fixpipe.
  double far_share_;
  Cycles near_;  // The round trip of a hit on an idle chip.
  Cycles miss_penalty_;
  Cycles unloaded_;  // The mean round trip on an idle chip.
  Cycles load_;      // What the chip's load adds to it.
  Cycles sending_;
  Cycles last_window_;  // Sending as many requests as fit the window.
};

}  // namespace

const GmPath& PathOf(const GmPaths& paths, const isa::TransferWork& work) {
  if (work.from == Memory::kGm) {
    if (work.to == Memory::kUb) return paths.gm_to_ub;
    return work.to == Memory::kL1 ? paths.gm_to_l1 : paths.gm_to_l0;
  }
  if (work.from == Memory::kUb) return paths.ub_to_gm;
  return work.from == Memory::kL1 ? paths.l1_to_gm : paths.l0c_to_gm;
}

double InFlight(const GmPaths& paths, const isa::TransferWork& work) {
  return static_cast<double>(PathOf(paths, work).requests_in_flight) /
         SplittingOf(paths, work.form).request_slots;
}

TransferTime TimeTransfer(const Platform& platform, const isa::TransferWork& work,
                          const Demand& demand, const Congestion& congestion) {
  return Transfer(platform, work, demand, congestion).Time();
}

}  // namespace aicsim::models
