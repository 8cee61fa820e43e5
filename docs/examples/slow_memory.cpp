// A main memory of your own. Link it into any program, and it stands in for HBM:
//   aicsim cc docs/tutorial/relu.asc docs/examples/slow_memory.cpp -lsystemc -o relu && ./relu
#define SC_CPLUSPLUS 201703L  // As Debian's SystemC was built.
#include <tlm_utils/simple_target_socket.h>

#include "models/memory/memory_socket.h"
#include "sim/runtime/memory_model.h"

namespace {

// Serves one transaction at a time, at 50 GB/s.
struct SlowMemory : sc_core::sc_module {
  tlm_utils::simple_target_socket<SlowMemory> socket{"socket"};
  sc_core::sc_mutex channel;

  explicit SlowMemory(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_b_transport(this, &SlowMemory::Transport);
  }

  void Transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
    channel.lock();
    wait(payload.get_data_length() / 50.0, sc_core::SC_NS);
    channel.unlock();
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
};

const aicsim::sim::MemoryModel kSlowMemory([](aicsim::models::MemorySocket& socket) {
  auto memory = std::make_shared<SlowMemory>("hbm");
  socket.bind(memory->socket);
  return memory;
});

}  // namespace
