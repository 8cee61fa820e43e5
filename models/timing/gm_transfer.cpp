#include "models/timing/gm_transfer.h"

#include <algorithm>

#include "models/timing/queueing_delay.h"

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

// The limits that a core's own side of the path sets.
class Sender {
 public:
  Sender(const Platform& platform, const isa::TransferWork& work)
      : path_(PathOf(platform.gm, work)),
        splitting_(SplittingOf(platform.gm, work.form)),
        in_flight_(
            static_cast<double>(std::min(path_.requests_in_flight, splitting_.requests_in_flight))),
        per_request_(1 / in_flight_),
        per_byte_(1 / static_cast<double>(path_.bytes_in_flight)),
        draining_(work.from == Memory::kL0c ? static_cast<double>(work.source_bytes) /
                                                  platform.on_chip.l0c_read_bytes_per_cycle
                                            : 0),
        near_(platform.l2.latency_cycles + path_.latency_cycles) {}

  Cycles HittingPace(double bytes, double requests) const {
    return std::max(Pace(bytes, requests, near_), path_.least_cycles);
  }

 protected:
  Cycles Sending(double bytes, double requests) const {
    return std::max(
        {bytes / path_.bytes_per_cycle, draining_, requests * splitting_.request_cycles});
  }
  Cycles Window(double requests, Cycles latency) const { return requests * latency * per_request_; }
  Cycles Buffering(double bytes, Cycles latency) const { return bytes * latency * per_byte_; }
  // What each of a long run of like transfers takes, with nothing else on the chip.
  Cycles Pace(double bytes, double requests, Cycles latency) const {
    return std::max(
        {Sending(bytes, requests), Window(requests, latency), Buffering(bytes, latency)});
  }

  const GmPath& path_;
  const Splitting& splitting_;
  double in_flight_;    // How many of its requests fill the pipe's window.
  double per_request_;  // The share of the window that one takes, as is the next.
  double per_byte_;
  Cycles draining_;  // Reading L0C, for a Fixpipe.
  Cycles near_;      // The round trip of a hit.
};

class Transfer : Sender {
 public:
  Transfer(const Platform& platform, const isa::TransferWork& work, const Demand& demand,
           const Congestion& congestion)
      : Sender(platform, work),
        platform_(platform),
        demand_(demand),
        requests_(demand.requests),
        congestion_(congestion),
        form_(work.form),
        miss_penalty_(demand.MissPenalty(platform)),
        far_share_(demand.far_requests / requests_.actual),
        allocating_share_(demand.allocating_requests / requests_.actual),
        unloaded_(near_ + far_share_ * miss_penalty_ +
                  allocating_share_ * platform.l2_policy.allocate_cycles),
        load_(congestion.l2_latency + (far_share_ + allocating_share_) * congestion.hbm_latency),
        answer_(unloaded_ + load_),
        sending_(Sending(requests_.port_bytes, requests_.actual)),
        window_share_(std::min(requests_.actual * per_request_, 1.0)),
        last_window_(sending_ * std::min(in_flight_ / requests_.actual, 1.0)),
        turn_(demand.MeanTurnWait()) {
    // Only the first requests wait for their turn; the others then trail by as much.
    const Cycles requesting = Window(requests_.actual, answer_) + turn_ * window_share_;
    window_ = std::max(requesting, Buffering(requests_.bytes, answer_));
    window_busy_ = congestion.window_busy + window_;
    // Requests leave a window at a time, whereas a buffer of bytes drains evenly.
    const Cycles answered =
        std::max(congestion.window_busy + requesting + last_window_, window_busy_);
    sent_ = std::max(sending_, answered - answer_ - turn_);
  }

  Cycles UnhinderedHold() const { return std::max(sent_, path_.least_cycles); }

  TransferTime Time() const {
    const Cycles served = std::max(congestion_.served, congestion_.answered);
    Cycles landed = std::max(sent_ + turn_ + answer_, served + unloaded_);
    Cycles fetched = 0;
    if (demand_.far_requests > 0) {
      // Hits free the window sooner, but one miss is enough to keep the whole transfer waiting.
      landed = std::max(landed, last_window_ + near_ + miss_penalty_ + congestion_.l2_latency +
                                    congestion_.hbm_latency);
      fetched = landed - near_;
    }
    landed += Straggling();
    // A short transfer waits for lines with only a part of its pipe's window.
    const Cycles arrival = demand_.MeanArrivalWait();
    const Cycles held = std::max({UnhinderedHold(), congestion_.served, congestion_.lines_sent,
                                  (arrival + near_ - answer_) * window_share_});
    landed = std::max({landed, held, arrival + near_});

    Cost cost = demand_.Counted(platform_);
    cost.occupancy = held;
    cost.latency = landed - held;
    cost.window = static_cast<float>(window_);
    ChargeLosses(cost, served);
    return {cost, window_busy_, std::max(fetched, arrival)};
  }

 private:
  // A transfer lands with the slowest request of its last window.
  Cycles Straggling() const {
    const double last = std::min(requests_.actual, in_flight_);
    return BeyondMeanDelay(congestion_.l2_latency, last) +
           BeyondMeanDelay(congestion_.hbm_latency, last * (far_share_ + allocating_share_));
  }

  // Each penalty is the difference between two transfers that differ in that flaw alone.
  void ChargeLosses(Cost& cost, Cycles served) const {
    const Cycles ideal =
        std::max({Sending(requests_.bytes, requests_.ideal), Buffering(requests_.bytes, near_),
                  requests_.ideal * near_ / static_cast<double>(path_.requests_in_flight)});
    const Cycles aligned = HittingPace(requests_.port_bytes, requests_.aligned);
    const Cycles actual = HittingPace(requests_.port_bytes, requests_.actual);
    const Cycles missing =
        std::max(Pace(requests_.port_bytes, requests_.actual, unloaded_) + unloaded_ - near_,
                 last_window_ + miss_penalty_);
    LossLedger ledger(cost, Sending(requests_.bytes, requests_.ideal) + near_);
    ledger.Charge(Penalty::kSameAddress, turn_);
    ledger.Charge(Penalty::kMisalignment, actual - aligned);
    ledger.Charge(
        form_ == isa::TransferForm::kPlain ? Penalty::kShortBurst : Penalty::kLayoutConversion,
        aligned - ideal);
    ledger.Charge(Penalty::kL2Miss, missing - actual);
    // Had it come at another time than the core that fetches its lines, it would have found them.
    ledger.Charge(demand_.contended > 0 ? Penalty::kSameAddress : Penalty::kL2Miss,
                  demand_.MeanArrivalWait() - std::max(missing, actual));

    const Cycles shared =
        std::min(ledger.left(),
                 std::max(served - sending_, load_) + Straggling() +
                     std::max(Window(requests_.actual, load_), Buffering(requests_.bytes, load_)));
    const double conflict_share =
        std::min(demand_.conflict_service / std::max(cost.l2_service, cost.hbm_service), 1.0);
    ledger.Charge(Penalty::kSameAddress, shared * conflict_share);
    ledger.Charge(Penalty::kSharedBandwidth, shared * (1 - conflict_share));
  }

  const Platform& platform_;
  const Demand& demand_;
  const Requests& requests_;
  const Congestion& congestion_;
  isa::TransferForm form_;
  Cycles miss_penalty_;
  double far_share_;
  double allocating_share_;
  Cycles unloaded_;  // The mean round trip on an idle chip.
  Cycles load_;      // What the chip's load adds to it.
  Cycles answer_;
  Cycles sending_;
  double window_share_;
  Cycles last_window_;  // Sending as many requests as fit the window.
  Cycles turn_;
  Cycles window_;
  Cycles window_busy_;
  Cycles sent_;  // When the port and the window let its last request go.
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

Cycles GmPace(const Platform& platform, const isa::TransferWork& work, const Requests& requests) {
  return Sender(platform, work).HittingPace(requests.port_bytes, requests.actual);
}

Cycles UnhinderedHold(const Platform& platform, const isa::TransferWork& work, const Demand& demand,
                      const Congestion& congestion) {
  return Transfer(platform, work, demand, congestion).UnhinderedHold();
}

TransferTime TimeTransfer(const Platform& platform, const isa::TransferWork& work,
                          const Demand& demand, const Congestion& congestion) {
  return Transfer(platform, work, demand, congestion).Time();
}

Cost TimeScalarLine(const Platform& platform, const Demand& demand, const Congestion& congestion) {
  const Cycles miss = demand.MissPenalty(platform);
  const Cycles hit =
      std::max({platform.l2.latency_cycles, congestion.served, congestion.answered}) +
      congestion.l2_latency;
  Cost cost = demand.Counted(platform);
  cost.occupancy = hit + miss + demand.MeanTurnWait();
  cost.lost[isa::Index(Penalty::kSameAddress)] = static_cast<float>(demand.MeanTurnWait());
  cost.lost[isa::Index(Penalty::kL2Miss)] = static_cast<float>(miss);
  cost.lost[isa::Index(Penalty::kSharedBandwidth)] =
      static_cast<float>(hit - platform.l2.latency_cycles);
  return cost;
}

}  // namespace aicsim::models
