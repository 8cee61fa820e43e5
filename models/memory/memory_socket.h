// L2's TLM-2.0 socket towards main memory. It follows the base protocol, without blocking.
//
// Each transaction is all that one transfer reads from main memory, or all that it writes there.
// Only its time counts: the bytes of GM are kept elsewhere, and its data are scratch. The address
// is that of the transfer within GM, also for the dirty lines that it pushes out of L2.
// The transfer holds its pipe until BEGIN_RESP. A delay annotated there holds up only its data.
#pragma once

#include <deque>
#include <functional>
#include <tlm>
#include <vector>

#include "models/memory/mapping.h"
#include "models/timing/gm_demand.h"

namespace aicsim::models {

// What a memory may know of a transaction beyond the generic payload. It may be ignored.
struct TrafficExtension : tlm::tlm_extension<TrafficExtension> {
  Traffic traffic;
  sc_core::sc_time earliest_end;  // The core cannot move the bytes sooner.

  tlm_extension_base* clone() const override { return new TrafficExtension(*this); }
  void copy_from(const tlm_extension_base& other) override {
    *this = static_cast<const TrafficExtension&>(other);
  }
};

class MemorySocket : public tlm::tlm_initiator_socket<>,
                     private tlm::tlm_bw_transport_if<>,
                     private tlm::tlm_mm_interface {
 public:
  // Told of each response: the sender's number, and the annotated delay.
  using Answer = std::function<void(uint32_t sender, const sc_core::sc_time& delay)>;

  // `ready` is notified when Flush has something to send.
  MemorySocket(const char* name, sc_core::sc_event& ready, Answer answer);

  // Queues a transaction for Flush.
  void Post(uint32_t sender, tlm::tlm_command command, uint64_t address, const Traffic& traffic,
            const sc_core::sc_time& earliest_end);
  void Flush();

 private:
  struct Transaction : tlm::tlm_generic_payload {
    uint32_t sender = 0;
  };

  tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  void invalidate_direct_mem_ptr(sc_dt::uint64 /*start*/, sc_dt::uint64 /*end*/) override {}
  void free(tlm::tlm_generic_payload* payload) override;
  void EndRequest(const tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay);
  void Respond(tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay);

  sc_core::sc_event& ready_;
  Answer answer_;
  Mapping scratch_;
  std::deque<Transaction> transactions_;
  std::vector<Transaction*> spare_;
  std::deque<Transaction*> posted_;
  const tlm::tlm_generic_payload* unaccepted_ = nullptr;  // No other may begin before its END_REQ.
  sc_core::sc_time open_at_;
};

}  // namespace aicsim::models
