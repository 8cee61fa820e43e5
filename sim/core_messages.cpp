#include "sim/core_messages.h"

#include "models/core/scalar.h"

namespace aicsim::core {
namespace {

using isa::Pipe;
using models::EventKind;

models::Scalar& Running() { return *models::Scalar::Running(); }

void Submit(EventKind kind, Pipe pipe, uint32_t id) {
  Running().IssueSync(kind, pipe, {.id = static_cast<uint8_t>(id), .mode = models::kMessageMode});
}

}  // namespace

uint32_t Group() { return models::GroupOf(Running().core()); }

void SendToCube(std::any letter) {
  Running().launch().cross_core().Post(Running().core(), std::move(letter));
  Submit(EventKind::kCrossCoreSet, Pipe::kMte3, 0);
}

void AwaitReply() { Submit(EventKind::kCrossCoreWait, Pipe::kScalar, 0); }

Message ReceiveFromVector() {
  Submit(EventKind::kCrossCoreWait, Pipe::kScalar, 0);
  auto [sender, letter] = Running().launch().cross_core().Collect(Running().core());
  return {static_cast<uint32_t>(sender - Running().core() - 1), std::move(letter)};
}

void Reply(uint32_t sub_block) { Submit(EventKind::kCrossCoreSet, Pipe::kFixpipe, sub_block); }

}  // namespace aicsim::core
