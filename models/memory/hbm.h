// The platform's main memory: one channel, which all reads and writes in flight share fairly.
#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <systemc>
#include <tlm>
#include <vector>

#include "models/timebase.h"
#include "models/timing/fair_channel.h"
#include "models/timing/queueing_delay.h"

namespace aicsim::models {

class Hbm : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Hbm> socket{"socket"};

  Hbm(const sc_core::sc_module_name& name, const Platform& platform, const Timebase& timebase);

 private:
  SC_HAS_PROCESS(Hbm);

  tlm::tlm_sync_enum Accept(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                            sc_core::sc_time& delay);
  void Serve();
  void SetAlarm(double now);
  double TicksTo(const sc_core::sc_time& time) const;

  const Platform& platform_;
  const Timebase& timebase_;
  sc_core::sc_event alarm_;
  sc_core::sc_time origin_;  // The channel's time counts ticks from here.
  FairChannel channel_;
  QueueingDelay queueing_;
  std::vector<tlm::tlm_generic_payload*> in_flight_;  // By the channel's number for them.
  std::vector<uint32_t> spare_numbers_;
};

}  // namespace aicsim::models
