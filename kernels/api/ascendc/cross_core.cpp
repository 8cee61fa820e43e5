#include "kernels/api/ascendc/cross_core.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "kernels/api/ascendc/constants.h"
#include "kernels/api/ascendc/event_ids.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/system.h"

namespace aicsim::ascendc {
namespace {

using isa::Pipe;

// The cross-core flags that SyncAll reserves.
enum SyncAllFlag : int {
  kAllCubes = AscendC::SYNC_AIC_FLAG,
  kVectorsToCube = AscendC::SYNC_AIV_FLAG,
  kCubeToVectors = AscendC::SYNC_AIC_AIV_FLAG,
  kAllVectors = AscendC::SYNC_AIV_ONLY_ALL
};

constexpr uint64_t kSlotBytes = 32;
constexpr uint64_t kGroupSlotBytes = 512;

bool OnCube() { return core::Target().core == isa::CoreKind::kCube; }

int32_t Peek(const isa::Operand& slot) {
  core::DeclarePolling();
  int32_t value = 0;
  core::Load(slot, &value, sizeof(value), core::Route::kUncached);
  return value;
}

void PostWord(const isa::Operand& slot, int32_t value) {
  core::Store(slot, &value, sizeof(value), core::Route::kUncached);
}

// Counts once the core's writes to GM so far have landed.
void CountAfterWrites(const isa::Operand& counter) {
  OrderPipes(AscendC::HardEvent::MTE3_S);
  core::AtomicUpdate(
      counter, sizeof(int32_t), [](void* value, void*) { ++*static_cast<int32_t*>(value); },
      nullptr);
}

void AwaitAtLeast(const isa::Operand& slot, int64_t least) {
  while (Peek(slot) < least) {
  }
}

void RequireIndex(const char* what, int64_t index, int64_t count) {
  if (index < 0 || index >= count) {
    Stop(isa::FaultKind::kParameter, "", "{} is {}, outside 0..{}", what, index, count - 1);
  }
}

// How many times this block has been through the ordered section.
struct OrderedSection {
  int64_t passes = 0;
};

int32_t CurrentTurn() {
  return static_cast<int32_t>(core::BlockState<OrderedSection>().passes * AscendC::GetBlockNum() +
                              AscendC::GetBlockIdx());
}

}  // namespace

void SyncAllCores(bool vector_only) {
  core::BarrierAll();
  if (vector_only) {
    core::CrossCoreSetFlag(0, OnCube() ? Pipe::kFixpipe : Pipe::kMte3, kAllVectors);
    core::CrossCoreWaitFlag(0, Pipe::kScalar, kAllVectors);
  } else if (OnCube()) {
    core::CrossCoreWaitFlag(2, Pipe::kScalar, kVectorsToCube);
    core::CrossCoreSetFlag(0, Pipe::kFixpipe, kAllCubes);
    core::CrossCoreWaitFlag(0, Pipe::kScalar, kAllCubes);
    core::CrossCoreSetFlag(2, Pipe::kFixpipe, kCubeToVectors);
  } else {
    core::CrossCoreSetFlag(2, Pipe::kMte3, kVectorsToCube);
    core::CrossCoreWaitFlag(2, Pipe::kScalar, kCubeToVectors);
  }
}

void SyncAllByPolling(const isa::Operand& workspace, const isa::Operand& ub_workspace,
                      bool vector_only, int32_t used_cores) {
  if (OnCube()) return;
  const int64_t launched = AscendC::GetBlockNum() * (vector_only ? 1 : AscendC::GetTaskRatio());
  RequireIndex("SyncAll: usedCores", used_cores, launched + 1);
  const isa::Operand own =
      workspace + kSlotBytes * (vector_only ? get_block_idx() : AscendC::GetBlockIdx());
  const size_t cores = used_cores != 0 ? used_cores : launched;
  if (ub_workspace.extent < cores * kSlotBytes) {
    core::Report(isa::Severity::kError,
                 {isa::FaultKind::kOutOfBounds,
                  fmt::format("SyncAll: ubWorkspace has {} bytes, but {} cores need {}",
                              ub_workspace.extent, cores, cores * kSlotBytes)
                      .c_str(),
                  "give ubWorkspace 32 bytes for each core"});
  }
  core::BarrierAll();
  const int32_t round = Peek(own) + 1;
  // Each core may clear the whole workspace before it first arrives, and so wipe out earlier posts.
  const bool reposts = round == 1;
  if (reposts) core::DeclareReposting();
  PostWord(own, round);

  // One read fetches every core's slot, as the chip's copy does.
  constexpr size_t kSlotWords = kSlotBytes / sizeof(int32_t);
  std::vector<int32_t> slots(cores * kSlotWords);
  const size_t own_slot = (own.address - workspace.address) / kSlotBytes;
  for (bool all_arrived = false; !all_arrived;) {
    core::Load(workspace, slots.data(), cores * kSlotBytes, core::Route::kUncached);
    if (reposts && own_slot < cores && std::exchange(slots[own_slot * kSlotWords], round) != round)
      PostWord(own, round);
    all_arrived = true;
    for (size_t slot = 0; slot < cores; ++slot) all_arrived &= slots[slot * kSlotWords] >= round;
  }
}

void FlipEventSlot(const isa::Operand& workspace, bool vector_only, int32_t block, int32_t event,
                   int32_t from, int32_t to) {
  if (OnCube()) return;
  const int64_t cores = AscendC::GetBlockNum() * (vector_only ? 1 : 2);
  RequireIndex("IBSet or IBWait: blockIdx", block, cores);
  const isa::Operand slot = workspace + kSlotBytes * (cores * event + block);
  core::BarrierAll();
  while (Peek(slot) != from) {
  }
  PostWord(slot, to);
}

GroupBarrier::GroupBarrier(GM_ADDR groupWorkspace, uint32_t arriveSizeIn, uint32_t waitSizeIn)
    : arrivals_{.address = reinterpret_cast<uintptr_t>(groupWorkspace)},
      departures_(arrivals_ + kGroupSlotBytes / 2),
      arrive_size_(arriveSizeIn),
      wait_size_(waitSizeIn) {}

void GroupBarrier::Arrive(uint32_t arriveIndex) {
  if (OnCube()) return;
  RequireIndex("Arrive: arriveIndex", arriveIndex, arrive_size_);
  if (times_arrived_ != 0) AwaitAtLeast(departures_, int64_t{times_arrived_} * wait_size_);
  CountAfterWrites(arrivals_);
  ++times_arrived_;
}

void GroupBarrier::Wait(uint32_t waitIndex) {
  if (OnCube()) return;
  RequireIndex("Wait: waitIndex", waitIndex, wait_size_);
  AwaitAtLeast(arrivals_, int64_t{++times_waited_} * arrive_size_);
  CountAfterWrites(departures_);
}

uint64_t GroupBarrier::GetWorkspaceLen() const {
  return std::max(arrive_size_, wait_size_) * kGroupSlotBytes;
}

}  // namespace aicsim::ascendc

namespace AscendC {

using namespace aicsim;
using namespace aicsim::ascendc;

// The workspace's first word counts the turns taken so far.
void InitDetermineComputeWorkspace(const GlobalTensor<int32_t>& gmWorkspace,
                                   const LocalTensor<int32_t>& /*ubWorkspace*/) {
  if (OnCube()) return;
  core::BarrierAll();
  core::BlockState<OrderedSection>().passes = 0;
  PostWord(gmWorkspace.operand() + kSlotBytes * GetBlockIdx(), 0);
}

void WaitPreBlock(const GlobalTensor<int32_t>& gmWorkspace,
                  const LocalTensor<int32_t>& /*ubWorkspace*/) {
  if (OnCube()) return;
  core::BarrierAll();
  // The manual lets the first word be garbage until block 0 clears it, so the checker must not see
  // the looks that come too soon. They are paid for at this block's own slot.
  for (int32_t turn = -1;
       core::Inspect(gmWorkspace.operand(), &turn, sizeof(turn)) && turn != CurrentTurn();)
    Peek(gmWorkspace.operand() + kSlotBytes * GetBlockIdx());
  Peek(gmWorkspace.operand());
}

void NotifyNextBlock(const GlobalTensor<int32_t>& gmWorkspace,
                     const LocalTensor<int32_t>& /*ubWorkspace*/) {
  if (OnCube()) return;
  core::BarrierAll();
  PostWord(gmWorkspace.operand(), CurrentTurn() + 1);
  ++core::BlockState<OrderedSection>().passes;
}

}  // namespace AscendC
