// Other memories behind the socket, in each style that the base protocol allows.
#include <gmock/gmock.h>
#include <tlm_utils/peq_with_get.h>
#include <tlm_utils/simple_target_socket.h>

#include "isa/errors.h"
#include "models/memory/memory_socket.h"
#include "tests/models/chip/rig.h"

namespace aicsim::test {
namespace {

using sc_core::sc_time;

enum class Style { kFourPhases, kCompletesAtOnce, kRespondsAtOnce, kFails, kNeverAnswers };

// Serves one transaction after another. Its clock never stops.
struct QueueingMemory : sc_core::sc_module {
  SC_HAS_PROCESS(QueueingMemory);

  tlm_utils::simple_target_socket<QueueingMemory> socket{"socket"};
  tlm_utils::peq_with_get<tlm::tlm_generic_payload> requests{"requests"};
  Style style;
  double gb_per_s;
  sc_time free_at;
  bool unaccepted = false;

  QueueingMemory(const sc_core::sc_module_name& name, Style chosen, double rate)
      : sc_module(name), style(chosen), gb_per_s(rate) {
    socket.register_nb_transport_fw(this, &QueueingMemory::Transport);
    SC_THREAD(Serve);
    if (style != Style::kNeverAnswers) SC_THREAD(Refresh);
  }

  sc_time Service(const tlm::tlm_generic_payload& payload) const {
    return {payload.get_data_length() / gb_per_s, sc_core::SC_NS};
  }

  tlm::tlm_sync_enum Transport(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                               sc_time& delay) {
    if (phase != tlm::BEGIN_REQ) return tlm::TLM_COMPLETED;
    if (style == Style::kNeverAnswers) return tlm::TLM_ACCEPTED;
    std::fill_n(payload.get_data_ptr(), payload.get_data_length(), 0xee);
    payload.set_response_status(style == Style::kFails ? tlm::TLM_ADDRESS_ERROR_RESPONSE
                                                       : tlm::TLM_OK_RESPONSE);
    if (style == Style::kFourPhases) {
      EXPECT_FALSE(std::exchange(unaccepted, true));
      requests.notify(payload);
      return tlm::TLM_ACCEPTED;
    }
    free_at = std::max(free_at, sc_core::sc_time_stamp()) + Service(payload);
    delay = free_at - sc_core::sc_time_stamp();
    phase = tlm::BEGIN_RESP;
    return style == Style::kRespondsAtOnce ? tlm::TLM_UPDATED : tlm::TLM_COMPLETED;
  }

  void Serve() {
    for (;; wait(requests.get_event())) {
      while (tlm::tlm_generic_payload* payload = requests.get_next_transaction()) {
        wait(Service(*payload));
        unaccepted = false;
        for (tlm::tlm_phase phase : {tlm::END_REQ, tlm::BEGIN_RESP}) {
          sc_time delay;
          socket->nb_transport_bw(*payload, phase, delay);
        }
      }
    }
  }

  void Refresh() {
    for (;;) wait(100, sc_core::SC_US);
  }
};

models::MemoryBinder Bind(Style style, double gb_per_s) {
  return [=](models::MemorySocket& socket) {
    auto memory = std::make_shared<QueueingMemory>("hbm", style, gb_per_s);
    socket.bind(memory->socket);
    return memory;
  };
}

TEST(BoundMemory, AStreamingKernelRunsAtItsRate) {
  for (const Style style : {Style::kFourPhases, Style::kCompletesAtOnce, Style::kRespondsAtOnce}) {
    for (const double gb_per_s : {100.0, 2500.0}) {
      ChipRig rig(Bind(style, gb_per_s));
      const double us = rig.platform.Microseconds(rig.Run(rig.Stream(48, 100), 48).duration);
      EXPECT_NEAR(48 * 100 * ChipRig::kTileBytes / us / 1000 / gb_per_s, 0.92, 0.08)
          << isa::Index(style) << " " << gb_per_s;
    }
  }
}

TEST(BoundMemory, ItsClockDoesNotHideADeadlock) {
  ChipRig rig(Bind(Style::kFourPhases, 100));
  const auto outcome = rig.Run([] { core::WaitFlag(isa::Pipe::kMte2, isa::Pipe::kVector, 0); }, 1);
  ASSERT_TRUE(outcome.fault);
  EXPECT_EQ(outcome.fault->kind, isa::FaultKind::kDeadlock);
}

TEST(BoundMemory, OneThatFailsIsNamed) {
  for (const Style style : {Style::kFails, Style::kNeverAnswers}) {
    ChipRig rig(Bind(style, 100));
    EXPECT_THAT([&] { rig.Run(rig.Stream(1, 1), 1); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("the bound memory")));
  }
}

}  // namespace
}  // namespace aicsim::test
