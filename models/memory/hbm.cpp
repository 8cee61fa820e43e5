#include "models/memory/hbm.h"

#include <cmath>

#include "models/memory/memory_socket.h"

namespace aicsim::models {

Hbm::Hbm(const sc_core::sc_module_name& name, const Platform& platform, const Timebase& timebase)
    : sc_module(name), platform_(platform), timebase_(timebase), queueing_(platform.hbm) {
  socket.register_nb_transport_fw(this, &Hbm::Accept);
  SC_METHOD(Serve);
  sensitive << alarm_;
  dont_initialize();
}

double Hbm::TicksTo(const sc_core::sc_time& time) const {
  return static_cast<double>(static_cast<int64_t>(time.value() - origin_.value()));
}

tlm::tlm_sync_enum Hbm::Accept(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                               sc_core::sc_time& /*delay*/) {
  if (phase != tlm::BEGIN_REQ) return tlm::TLM_COMPLETED;
  if (origin_ != timebase_.origin()) {
    origin_ = timebase_.origin();
    channel_.Restart();
    queueing_.Restart();
  }
  if (spare_numbers_.empty()) {
    spare_numbers_.push_back(static_cast<uint32_t>(in_flight_.size()));
    in_flight_.emplace_back();
  }
  const uint32_t number = spare_numbers_.back();
  spare_numbers_.pop_back();
  in_flight_[number] = &payload;

  const auto& extension = *payload.get_extension<TrafficExtension>();
  const Cycles service = Service(platform_, platform_.hbm, extension.traffic, payload.is_write());
  const double now = TicksTo(sc_core::sc_time_stamp());
  channel_.Add(now, service * timebase_.ticks_per_cycle(), TicksTo(extension.earliest_end), number);
  queueing_.AddWork(timebase_.Now(), service);
  SetAlarm(now);
  phase = tlm::END_REQ;
  return tlm::TLM_UPDATED;
}

void Hbm::Serve() {
  const double now = TicksTo(sc_core::sc_time_stamp());
  while (channel_.NextEnd() <= now) {
    const uint32_t number = channel_.TakeEnded();
    tlm::tlm_generic_payload& payload = *in_flight_[number];
    spare_numbers_.push_back(number);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    tlm::tlm_phase phase = tlm::BEGIN_RESP;
    auto delay = sc_core::sc_time::from_value(
        static_cast<uint64_t>(queueing_.At(timebase_.Now()) * timebase_.ticks_per_cycle()));
    socket->nb_transport_bw(payload, phase, delay);
  }
  SetAlarm(now);
}

void Hbm::SetAlarm(double now) {
  if (channel_.NextEnd() == FairChannel::kNever) return;
  alarm_.notify(sc_core::sc_time::from_value(
      static_cast<uint64_t>(std::max(std::ceil(channel_.NextEnd()) - now, 0.0))));
}

}  // namespace aicsim::models
