// The cache that all cores share, and through which every path to GM leads.
//
// A transfer is a flow from its start until it is served. Flows share the read channel and the
// write channel fairly, and HBM, behind the socket, does the same with their misses. So the time of
// a transfer is known only at its end.
#pragma once

#include <memory>
#include <queue>
#include <span>
#include <systemc>
#include <vector>

#include "models/memory/l2_cache.h"
#include "models/memory/memory_socket.h"
#include "models/memory/translation.h"
#include "models/timebase.h"
#include "models/timing/fair_channel.h"
#include "models/timing/gm_transfer.h"
#include "models/timing/queueing_delay.h"

namespace aicsim::models {

// In chip time. What it points to must last until it is served or cancelled.
struct GmRequest {
  CoreId core = 0;
  std::span<const isa::Access> accesses;    // Those outside GM are passed over.
  const isa::TransferWork* work = nullptr;  // Null for a line of the scalar data cache.
  Cycles start = 0;
  Cycles earliest_release = 0;  // Its source has not all the bytes sooner.
  Cycles window_free = 0;       // From the answer to its pipe's previous request.
};

struct GmAnswer {
  Cost cost;  // From the request's start.
  Cycles window_free = 0;
};

class L2 : public sc_core::sc_module, public sc_core::sc_interface {
 public:
  class Client {
   public:
    // No later than the moment at which the request releases its pipe.
    virtual void OnServed(const GmAnswer& answer) = 0;

   protected:
    ~Client() = default;
  };

  MemorySocket socket;

  // Misses hold up other reads only with the platform's own HBM, whose time for them is known.
  L2(const sc_core::sc_module_name& name, const Platform& platform, Timebase& timebase,
     Translation& translation, bool has_own_hbm);

  // A request may come ahead of its time.
  void Submit(const GmRequest& request, Client& client);
  // The client hears no more of its request.
  void Cancel(const Client& client);

  bool is_busy() const { return spare_.size() < flows_.size(); }
  // While it is not busy. It keeps its contents.
  void RestartTime();
  void HostWrite(isa::ByteRange range, bool stays);
  void Prefetch(isa::ByteRange range);
  void HostFree(isa::ByteRange range) { cache_.Release(range); }

 private:
  SC_HAS_PROCESS(L2);

  using FlowId = uint32_t;

  struct Follower {
    FlowId flow;
    uint32_t lines;
  };
  struct Flow {
    GmRequest request;
    Client* client = nullptr;
    Cycles sent = 0;                     // Its start, or later if a table walk held it up.
    Cycles earliest_end = 0;             // Were L2 and HBM to keep up with it.
    Cycles lines_here = 0;               // When the lines that are known of so far are in L2.
    const isa::Access* first = nullptr;  // In GM.
    Demand demand;
    Congestion congestion;
    uint32_t tag = 0;
    int fetches = 0;  // Answers from HBM, and flows ahead of it, that its lines wait for.
    int parts = 0;    // Those, and whatever else it waits for.
    std::vector<Follower> followers;
  };
  // What later flows need to know of one whose lines they meet.
  struct Flight {
    uint32_t tag = 0;
    CoreId core = 0;
    FlowId flow = 0;
    uint64_t period = 0;
    Cycles end = 0;       // Infinite until it is served.
    Cycles arrival = 0;   // When L2 has its lines; infinite until that is known.
    Cycles turn_end = 0;  // When its lines are free for the next request.
  };
  struct Arrival {
    Cycles time;
    uint64_t order;
    FlowId flow;

    auto operator<=>(const Arrival&) const = default;
  };

  void Serve();
  void Arrive(FlowId id);
  void Look(FlowId id, const isa::Access& access);
  void AskHbm(FlowId id, tlm::tlm_command command, const Traffic& traffic);
  void OnHbmAnswer(uint32_t sender, const sc_core::sc_time& delay);
  void EndFetch(FlowId id);
  void EndPart(FlowId id);
  Flight& FlightOf(uint32_t tag) { return flights_[tag % L2Cache::kRecentTags]; }

  const Platform& platform_;
  Timebase& timebase_;
  Translation& translation_;
  bool misses_block_;
  sc_core::sc_event alarm_;
  L2Cache cache_;
  FairChannel reads_;
  FairChannel writes_;
  QueueingDelay read_queueing_;
  QueueingDelay write_queueing_;
  Cycles read_turn_;
  Cycles write_turn_;
  Cycles hbm_latency_ = 0;  // The delay on its latest answer, which the next is expected to have.
  Cycles hbm_answered_ = 0;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals_;
  std::vector<std::unique_ptr<Flow>> flows_;
  std::vector<FlowId> spare_;
  std::vector<Flight> flights_;
  uint64_t submitted_ = 0;
  uint64_t period_ = 1;
  uint32_t tag_ = 0;
  bool serving_ = false;
};

}  // namespace aicsim::models
