#include "models/memory/memory_socket.h"

#include <fmt/core.h>

#include <cmath>

#include "isa/errors.h"
#include "isa/operand.h"

namespace aicsim::models {
namespace {

// Far above what one transfer moves. Its pages cost nothing unless a memory touches them.
constexpr size_t kMostBytes = size_t{256} << 20;

}  // namespace

MemorySocket::MemorySocket(const char* name, sc_core::sc_event& ready, Answer answer)
    : tlm_initiator_socket(name), ready_(ready), answer_(std::move(answer)), scratch_(kMostBytes) {
  bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
}

void MemorySocket::Post(uint32_t sender, tlm::tlm_command command, uint64_t address,
                        const Traffic& traffic, const sc_core::sc_time& earliest_end) {
  if (spare_.empty()) {
    Transaction& added = transactions_.emplace_back();
    added.set_mm(this);
    added.set_extension(new TrafficExtension);
    spare_.push_back(&added);
  }
  Transaction& transaction = *spare_.back();
  spare_.pop_back();
  const auto bytes = static_cast<unsigned>(std::min<double>(std::ceil(traffic.bytes), kMostBytes));
  transaction.acquire();
  transaction.sender = sender;
  transaction.set_command(command);
  transaction.set_address(address - isa::kGmBase);
  transaction.set_data_ptr(reinterpret_cast<unsigned char*>(scratch_.address()));
  transaction.set_data_length(bytes);
  transaction.set_streaming_width(bytes);
  transaction.set_dmi_allowed(false);
  transaction.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
  auto& extension = *transaction.get_extension<TrafficExtension>();
  extension.traffic = traffic;
  extension.earliest_end = earliest_end;
  posted_.push_back(&transaction);
}

void MemorySocket::Flush() {
  while (!posted_.empty() && unaccepted_ == nullptr) {
    const sc_core::sc_time& now = sc_core::sc_time_stamp();
    if (open_at_ > now) return ready_.notify(open_at_ - now);
    Transaction& transaction = *posted_.front();
    posted_.pop_front();
    unaccepted_ = &transaction;
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    sc_core::sc_time delay;
    const tlm::tlm_sync_enum status = (*this)->nb_transport_fw(transaction, phase, delay);
    if (status == tlm::TLM_ACCEPTED) continue;
    if (status == tlm::TLM_COMPLETED) {
      unaccepted_ = nullptr;
      Respond(transaction, delay);
      continue;
    }
    EndRequest(transaction, delay);
    if (phase != tlm::BEGIN_RESP) continue;
    const sc_core::sc_time responded = delay;
    phase = tlm::END_RESP;
    (*this)->nb_transport_fw(transaction, phase, delay);
    Respond(transaction, responded);
  }
}

tlm::tlm_sync_enum MemorySocket::nb_transport_bw(tlm::tlm_generic_payload& payload,
                                                 tlm::tlm_phase& phase, sc_core::sc_time& delay) {
  if (phase != tlm::END_REQ && phase != tlm::BEGIN_RESP) return tlm::TLM_ACCEPTED;
  EndRequest(payload, delay);
  if (!posted_.empty() && unaccepted_ == nullptr) ready_.notify(sc_core::SC_ZERO_TIME);
  if (phase == tlm::END_REQ) return tlm::TLM_ACCEPTED;
  Respond(payload, delay);
  return tlm::TLM_COMPLETED;
}

void MemorySocket::EndRequest(const tlm::tlm_generic_payload& payload,
                              const sc_core::sc_time& delay) {
  if (&payload != unaccepted_) return;
  unaccepted_ = nullptr;
  open_at_ = sc_core::sc_time_stamp() + delay;
}

void MemorySocket::Respond(tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay) {
  if (payload.is_response_error()) {
    throw InputError(fmt::format("the bound memory answers {} for {} bytes at {:#x}",
                                 payload.get_response_string(), payload.get_data_length(),
                                 payload.get_address()));
  }
  const uint32_t sender = static_cast<Transaction&>(payload).sender;
  payload.release();
  answer_(sender, delay);
}

void MemorySocket::free(tlm::tlm_generic_payload* payload) {
  payload->reset();
  spare_.push_back(static_cast<Transaction*>(payload));
}

}  // namespace aicsim::models
