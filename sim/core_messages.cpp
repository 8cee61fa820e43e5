#include "sim/core_messages.h"

#include "models/core/core.h"
#include "models/environment.h"

namespace aicsim::core {
namespace {

using isa::Pipe;
using models::EventKind;

models::Core& Running() { return models::ScalarUnit::Running()->core(); }

void Submit(EventKind kind, Pipe pipe, uint32_t id) {
  models::Core& core = Running();
  models::Operation& operation =
      core.scalar().Prepare(kind, pipe, core.environment.platform.scalar.sync_cycles);
  operation.event.flag = {.id = static_cast<uint8_t>(id), .mode = models::kMessageMode};
  core.scalar().Submit(operation);
}

}  // namespace

uint32_t Group() { return models::GroupOf(Running().id); }

void SendToCube(std::any letter) {
  Running().cross_core.Post(Running().id, std::move(letter));
  Submit(EventKind::kCrossCoreSet, Pipe::kMte3, 0);
}

void AwaitReply() { Submit(EventKind::kCrossCoreWait, Pipe::kScalar, 0); }

Message ReceiveFromVector() {
  Submit(EventKind::kCrossCoreWait, Pipe::kScalar, 0);
  auto [sender, letter] = Running().cross_core.Collect(Running().id);
  return {static_cast<uint32_t>(sender - Running().id - 1), std::move(letter)};
}

void Reply(uint32_t sub_block) { Submit(EventKind::kCrossCoreSet, Pipe::kFixpipe, sub_block); }

}  // namespace aicsim::core
