#include "models/memory/l2.h"

#include <algorithm>
#include <utility>

namespace aicsim::models {
namespace {

constexpr Cycles kUnknown = FairChannel::kNever;

bool InGm(const isa::Access& access) { return access.at.memory == isa::Memory::kGm; }

}  // namespace

L2::L2(const sc_core::sc_module_name& name, const Platform& platform, Timebase& timebase,
       Translation& translation, bool has_own_hbm)
    : sc_module(name),
      socket(
          "socket", alarm_,
          [this](uint32_t sender, const sc_core::sc_time& delay) { OnHbmAnswer(sender, delay); }),
      platform_(platform),
      timebase_(timebase),
      translation_(translation),
      misses_block_(has_own_hbm),
      cache_(platform.l2_bytes, platform.l2_policy.line_bytes, platform.l2_policy.sector_bytes,
             platform.l2_policy.dirty_share),
      read_queueing_(platform.l2),
      write_queueing_(platform.l2),
      read_turn_(platform.FromNanoseconds(platform.l2_policy.read_turn_ns)),
      write_turn_(platform.FromNanoseconds(platform.l2_policy.write_turn_ns)),
      flights_(L2Cache::kRecentTags) {
  SC_METHOD(Serve);
  sensitive << alarm_;
  dont_initialize();
}

void L2::RestartTime() {
  ++period_;
  reads_.Restart();
  writes_.Restart();
  read_queueing_.Restart();
  write_queueing_.Restart();
  hbm_latency_ = hbm_answered_ = 0;
}

void L2::HostWrite(isa::ByteRange range, bool stays) {
  if (range.empty()) return;
  // A warm line is clean: the host's copy has reached HBM as well.
  cache_.Touch(range.begin, {.length = range.end - range.begin}, L2Cache::Use::kDrop);
  if (stays) Prefetch(range);
}

void L2::Prefetch(isa::ByteRange range) {
  cache_.Touch(range.begin, {.length = range.end - range.begin}, L2Cache::Use::kRead);
}

void L2::Submit(const GmRequest& request, Client& client) {
  if (spare_.empty()) {
    spare_.push_back(static_cast<FlowId>(flows_.size()));
    flows_.push_back(std::make_unique<Flow>());
  }
  const FlowId id = spare_.back();
  spare_.pop_back();
  Flow& flow = *flows_[id];
  flow.request = request;
  flow.client = &client;
  flow.sent = request.start;
  flow.first = &*std::ranges::find_if(request.accesses, InGm);
  arrivals_.push({request.start, ++submitted_, id});
  if (!serving_) timebase_.Notify(alarm_, request.start);
}

void L2::Cancel(const Client& client) {
  for (const auto& flow : flows_) {
    if (flow->client == &client) flow->client = nullptr;
  }
}

void L2::Serve() {
  serving_ = true;
  for (;;) {
    socket.Flush();
    FairChannel& channel = reads_.NextEnd() <= writes_.NextEnd() ? reads_ : writes_;
    const Cycles end = channel.NextEnd();
    const Cycles next = std::min(end, arrivals_.empty() ? kUnknown : arrivals_.top().time);
    if (next == kUnknown) break;
    if (!timebase_.HasCome(next)) {
      timebase_.Notify(alarm_, next);
      break;
    }
    if (next < end) {
      const FlowId id = arrivals_.top().flow;
      arrivals_.pop();
      Arrive(id);
      continue;
    }
    const FlowId id = channel.TakeEnded();
    Flow& flow = *flows_[id];
    if (end > flow.earliest_end)
      flow.congestion.served = std::max(flow.congestion.served, end - flow.sent);
    EndPart(id);
  }
  serving_ = false;
}

void L2::Arrive(FlowId id) {
  Flow& flow = *flows_[id];
  const GmRequest& request = flow.request;
  if (flow.client == nullptr) return spare_.push_back(id);
  if (flow.sent == request.start) {
    flow.sent = translation_.Ready(request.core, request.accesses, request.start);
    if (flow.sent > request.start) return arrivals_.push({flow.sent, ++submitted_, id});
  }

  const bool writes = flow.first->writes();
  QueueingDelay& queueing = writes ? write_queueing_ : read_queueing_;
  flow.tag = tag_ = tag_ % UINT32_MAX + 1;
  flow.demand = {};
  flow.congestion = {
      .window_busy = std::max(request.window_free - flow.sent, 0.0),
      .l2_latency = queueing.At(flow.sent),
      .hbm_latency = hbm_latency_ * QueueingDelay::Fading(flow.sent - hbm_answered_)};
  flow.fetches = 0;
  flow.lines_here = flow.sent;
  for (const isa::Access& access : std::span(flow.first, std::to_address(request.accesses.end()))) {
    if (InGm(access)) Look(id, access);
  }
  const Demand& demand = flow.demand;
  const Cycles hold = request.work == nullptr
                          ? platform_.l2.latency_cycles
                          : UnhinderedHold(platform_, *request.work, demand, flow.congestion);
  flow.earliest_end = std::max(flow.sent + hold, request.earliest_release);
  queueing.AddWork(flow.sent, demand.l2_service);
  if (const double share = platform_.l2_policy.write_blocking; writes && share > 0)
    read_queueing_.AddWork(flow.sent, share * demand.l2_service);

  flow.parts = 1 + flow.fetches;
  if (writes) {
    writes_.Add(flow.sent, demand.l2_service, flow.earliest_end, id);
  } else {
    reads_.Add(flow.sent, demand.l2_service + (misses_block_ ? demand.blocking : 0),
               flow.earliest_end, id);
  }
  AskHbm(id, tlm::TLM_READ_COMMAND, demand.hbm_reads);
  AskHbm(id, tlm::TLM_WRITE_COMMAND, demand.hbm_writes);
  // A line of the scalar unit takes its turn, but no transfer waits for its data.
  FlightOf(flow.tag) = {
      .tag = flow.tag,
      .core = request.core,
      .flow = id,
      .period = period_,
      .end = request.work == nullptr ? flow.sent : kUnknown,
      .arrival = flow.fetches > 0 ? kUnknown : flow.lines_here,
      .turn_end = flow.sent + demand.MeanTurnWait() + (writes ? write_turn_ : read_turn_)};
}

// Touches the lines, and meets the flows that are still using them.
void L2::Look(FlowId id, const isa::Access& access) {
  Flow& flow = *flows_[id];
  const GmRequest& request = flow.request;
  const L2Cache::Use cached_use = access.writes() ? L2Cache::Use::kWrite : L2Cache::Use::kRead;
  const L2Cache::Outcome& outcome =
      cache_.Touch(access.at.address, access.bursts,
                   access.at.bypass_l2 ? L2Cache::Use::kBypass : cached_use, flow.tag);
  double contended = 0;
  for (const L2Cache::Reuse& reuse : outcome.reuses) {
    const Flight& earlier = FlightOf(reuse.tag);
    if (earlier.tag != reuse.tag || earlier.period != period_) continue;
    flow.demand.turn_wait += reuse.lines * std::max(earlier.turn_end - flow.sent, 0.0);
    if (earlier.end <= flow.sent) continue;
    if (earlier.core != request.core) contended += reuse.lines;
    if (request.work == nullptr) continue;
    if (earlier.arrival != kUnknown) {
      flow.demand.arrival_wait += reuse.lines * std::max(earlier.arrival - flow.sent, 0.0);
      flow.lines_here = std::max(flow.lines_here, earlier.arrival);
      continue;
    }
    std::vector<Follower>& followers = flows_[earlier.flow]->followers;
    if (followers.empty() || followers.back().flow != id) {
      followers.push_back({id, 0});
      ++flow.fetches;
    }
    followers.back().lines += reuse.lines;
  }
  if (request.work == nullptr)
    return flow.demand.Add(platform_, access, isa::TransferForm::kPlain, outcome, contended, 1);
  flow.demand.Add(platform_, access, request.work->form, outcome, contended,
                  PathOf(platform_.gm, *request.work).same_address_weight);
}

void L2::AskHbm(FlowId id, tlm::tlm_command command, const Traffic& traffic) {
  if (traffic.bytes <= 0) return;
  Flow& flow = *flows_[id];
  const bool fetches = command == tlm::TLM_READ_COMMAND;
  ++flow.parts;
  flow.fetches += fetches ? 1 : 0;
  socket.Post(2 * id + (fetches ? 1 : 0), command, flow.first->begin(), traffic,
              timebase_.At(flow.earliest_end));
}

void L2::OnHbmAnswer(uint32_t sender, const sc_core::sc_time& delay) {
  const FlowId id = sender / 2;
  Flow& flow = *flows_[id];
  Congestion& congestion = flow.congestion;
  const Cycles now = timebase_.Now();
  hbm_latency_ = delay.to_double() / timebase_.ticks_per_cycle();
  hbm_answered_ = now;
  const Cycles done = now + hbm_latency_;
  if (sc_core::sc_time_stamp() > timebase_.At(flow.earliest_end))
    congestion.served = std::max(congestion.served, now - flow.sent);
  if (done > now) congestion.answered = std::max(congestion.answered, done - flow.sent);
  if (sender % 2 == 0) return EndPart(id);
  flow.lines_here = std::max(flow.lines_here, done + flow.demand.MissPenalty(platform_));
  EndFetch(id);
}

void L2::EndFetch(FlowId id) {
  Flow& flow = *flows_[id];
  if (--flow.fetches == 0) {
    if (Flight& flight = FlightOf(flow.tag); flight.tag == flow.tag)
      flight.arrival = flow.lines_here;
    for (const auto& [follower_id, lines] : flow.followers) {
      Flow& follower = *flows_[follower_id];
      follower.demand.arrival_wait += lines * std::max(flow.lines_here - follower.sent, 0.0);
      follower.lines_here = std::max(follower.lines_here, flow.lines_here);
      follower.congestion.lines_sent = timebase_.Now() - follower.sent;
      EndFetch(follower_id);
    }
    flow.followers.clear();
  }
  EndPart(id);
}

void L2::EndPart(FlowId id) {
  Flow& flow = *flows_[id];
  if (--flow.parts > 0) return;
  const GmRequest& request = flow.request;
  Client* client = std::exchange(flow.client, nullptr);
  spare_.push_back(id);
  Flight& flight = FlightOf(flow.tag);
  if (client == nullptr) {
    if (flight.tag == flow.tag) flight = {};
    return;
  }
  const Cycles walk = flow.sent - request.start;
  if (request.work == nullptr) {
    Cost cost = TimeScalarLine(platform_, flow.demand, flow.congestion);
    cost.occupancy += walk;
    cost.lost[isa::Index(Penalty::kTableWalk)] = static_cast<float>(walk);
    return client->OnServed({cost});
  }

  TransferTime time = TimeTransfer(platform_, *request.work, flow.demand, flow.congestion);
  Cost& cost = time.cost;
  if (flight.tag == flow.tag) {
    flight.end = flow.sent + cost.occupancy + cost.latency;
    flight.arrival = flow.sent + time.arrival;
  }
  cost.lost[isa::Index(Penalty::kTableWalk)] = static_cast<float>(walk);
  cost.occupancy = std::max(cost.occupancy + walk, request.earliest_release - request.start);
  client->OnServed({cost, flow.sent + time.window_busy});
}

}  // namespace aicsim::models
