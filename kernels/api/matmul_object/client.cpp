#include "kernels/api/ascendc/fault.h"
#include "kernels/api/matmul_object/chores.h"
#include "kernels/api/matmul_object/messages.h"
#include "models/platform/platform.h"
#include "sim/core_messages.h"

namespace aicsim::mm {

using ascendc::Stop;
using isa::FaultKind;

namespace {

int32_t FirstSet(int32_t a, int32_t b) { return a != 0 ? a : b; }

}  // namespace

void Client::Open(uint8_t* workspace) {
  workspace_ = workspace;
  ascendc::SetL1Relay(this);
  Await(Expect(1));
}

void Client::Close() {
  ascendc::SetL1Relay(nullptr);
  Post({Letter::kQuit}, 0);
}

Receipt Client::Post(Letter letter, uint64_t replies) {
  Do(Chore::kPost);
  for (const AicsimFrame* frame = aicsim_core->frame; frame != nullptr; frame = frame->caller) {
    letter.stack.push_back(*frame);
  }
  for (size_t i = 1; i < letter.stack.size(); ++i) letter.stack[i - 1].caller = &letter.stack[i];
  core::SendToCube(std::move(letter));
  return Expect(replies);
}

Receipt Client::Expect(uint64_t replies) {
  expected_ += replies;
  return expected_ - replies + 1;
}

void Client::Await(Receipt receipt) {
  for (; received_ < receipt; ++received_) core::AwaitReply();
}

void Client::CompleteTiling(Job& job) {
  if (GivesL1Size(job.tiling)) return;
  TCubeTiling registered;
  Await(Post({.kind = Letter::kTiling,
              .command = {.job = {.object = job.object}},
              .tiling = &registered}));
#define AICSIM_FIELD(name) job.tiling.name = FirstSet(job.tiling.name, registered.name);
  AICSIM_CUBE_TILING_FIELDS(AICSIM_FIELD)
#undef AICSIM_FIELD
}

// The chip's vector cores share the system workspace evenly.
isa::Operand Client::Scratch(uint64_t offset, uint64_t bytes) const {
  if (workspace_ == nullptr) {
    Stop(FaultKind::kState,
         "mark the kernel's workspace argument __kfc_workspace__, or call SetSysWorkspace",
         "this data passes through the system workspace, and REGIST_MATMUL_OBJ was given none");
  }
  const uint64_t cores = core::Platform().cores(isa::CoreKind::kVector);
  const uint64_t share =
      AscendC::RESERVED_WORKSPACE / cores / isa::kFractalBytes * isa::kFractalBytes;
  if (offset + bytes > share) {
    Stop(FaultKind::kCapacity, "use a smaller tensor, or one lower in UB",
         "this needs bytes {}..{} of a vector core's part of the system workspace, which has {}",
         offset, offset + bytes, share);
  }
  const uint64_t core = 2 * core::Group() + core::Block().sub_block;
  return {.address = reinterpret_cast<uint64_t>(workspace_) + core * share + offset};
}

isa::Operand Client::Mirror(const isa::Operand& ub) const {
  return Scratch(ub.address, ub.extent == isa::kUnknownExtent ? 0 : ub.extent);
}

uint8_t* Client::Stage(uint64_t bytes) {
  Await(last_copy_);
  const uint64_t past_mirror = core::Target().memory_bytes[Index(isa::Memory::kUb)];
  return reinterpret_cast<uint8_t*>(Scratch(past_mirror, bytes).address);
}

void Client::Send(const isa::DataCopy& copy) {
  last_copy_ = Post({.kind = Letter::kCopy, .copy = [copy] { core::Issue(copy); }});
}

void Client::Send(const isa::Nd2Nz& copy) {
  last_copy_ = Post({.kind = Letter::kCopy, .copy = [copy] { core::Issue(copy); }});
}

}  // namespace aicsim::mm
