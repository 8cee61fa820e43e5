// The calls that multiply, and those that fetch the results.
#include <algorithm>

#include "kernels/api/ascendc/fault.h"
#include "kernels/api/matmul_object/messages.h"
#include "kernels/api/matmul_object/object.h"
#include "sim/core_messages.h"

namespace aicsim::mm {
namespace {

using AscendC::HardEvent;
using ascendc::OrderPipes;
using ascendc::Stop;
using isa::FaultKind;
using isa::Memory;

constexpr uint8_t kLastAtomic = 3;

// Brings a tile from `from` in GM to the same place relative to `ub`.
void FetchTile(const Job& job, const Output& from, const isa::Operand& ub, const Tile& tile) {
  const uint32_t size = Bytes(job.traits->c.type);
  const auto [layout, offset, advance] = PlacementOf(job, from, tile);
  const auto copy = [&](uint32_t rows, uint64_t length, uint64_t pitch) {
    CopyRows(ub + offset * size, from.at + offset * size, rows, length * size, pitch * size);
  };
  if (layout.format == gemm::Format::kNz) {
    return copy(CeilDiv(tile.cols, layout.width), uint64_t{tile.rows} * layout.width,
                layout.pitch * layout.width);
  }
  if (tile.cols == layout.pitch) return copy(1, tile.rows * layout.pitch, tile.rows * layout.pitch);
  if (layout.pitch * size % isa::kBlockBytes != 0) {
    Stop(FaultKind::kMisaligned, "give C the format ND_ALIGN",
         "the rows of a C in UB must be a multiple of 32 B apart, not {} B", layout.pitch * size);
  }
  copy(tile.rows, tile.cols, layout.pitch);
}

Tile WholeOf(const Job& job) {
  return {.rows = static_cast<uint32_t>(job.tiling.singleCoreM),
          .cols = static_cast<uint32_t>(job.tiling.singleCoreN)};
}

void FetchMatrices(const Job& job, const Output& from, const isa::Operand& ub, const Batch& batch) {
  for (uint32_t i = 0; i < CeilDiv(batch.products(), ProductsPerResult(job)); ++i) {
    const uint64_t offset = Bytes(job.traits->c.type, MatrixOffset(job, from, i));
    Output matrix = from;
    matrix.at = from.at + offset;
    FetchTile(job, matrix, ub + offset, WholeOf(job));
  }
}

// All that the command wrote to its output.
void Fetch(const Command& command, isa::Operand ub) {
  const Job& job = command.job;
  Output from = command.output;
  if (command.verb == Command::kStore) return FetchTile(job, from, ub, command.tile);
  if (command.verb == Command::kBatch) return FetchMatrices(job, from, ub, command.batch);
  if (from.arrangement == Arrangement::kInPlace && job.traits->policy == Policy::kPlain) {
    return FetchTile(job, from, ub, WholeOf(job));
  }
  for (TileWalk walk; walk.Next(job);) {
    FetchTile(job, from, ub, walk.tile());
    const uint64_t advance = Bytes(job.traits->c.type, PlacementOf(job, from, walk.tile()).advance);
    from.at = from.at + advance;
    ub = ub + advance;
  }
}

// A message leaves after MTE3. This makes it wait for the core's reads and its vector work too.
void FinishBeforeNextMessage() {
  OrderPipes(HardEvent::MTE2_MTE3);
  OrderPipes(HardEvent::V_MTE3);
}

}  // namespace

void Object::BeginPass(const char* call, IterateMode mode) {
  if (!is_numbered_) {
    Stop(FaultKind::kState, "", "{}: neither REGIST_MATMUL_OBJ nor Init has set this object up",
         call);
  }
  RequireAllowed(call, (traits().config.iterateMode & mode) != 0, "iterateMode");
  const bool is_batch = mode == ITERATE_MODE_BATCH || mode == ITERATE_MODE_N_BATCH;
  if (is_batch && traits().a.layout == LayoutMode::NONE) {
    Stop(FaultKind::kState, "", "{}: the MatmulTypes of A and B need a LayoutMode", call);
  }
  if (mode != ITERATE_MODE_NORMAL && traits().config.isPartialOutput) {
    Stop(FaultKind::kUnsupported, "", "{}: isPartialOutput works only with Iterate", call);
  }
  if (mode != ITERATE_MODE_ALL) {
    if (by_message_) RequireMessages(call);
    if (by_message_ && traits().shares_both() &&
        !(mode == ITERATE_MODE_NORMAL && SplitsC(traits()))) {
      Stop(FaultKind::kUnsupported, "", "{}: with IBSHARE on A and B, only IterateAll works", call);
    }
  }
  if (sends()) Client::Get().CompleteTiling(job_);
  CheckJob(job_, call);
  ++job_.pass;
  walk_ = {};
  is_streaming_ = false;
}

void Object::RequireSingleTiles(const char* call) const {
  if (traits().config.scheduleType == ScheduleType::OUTER_PRODUCT ||
      traits().policy == Policy::kNBuffer33) {
    Stop(FaultKind::kUnsupported, "call IterateAll",
         "{}: aicsim does not support this call with OUTER_PRODUCT or NBuffer33MatmulPolicy", call);
  }
}

const isa::Operand& Object::Workspace(const char* call) const {
  if (workspace_.address == 0) {
    Stop(FaultKind::kState, "call SetWorkspace first", "{} needs a workspace for its results",
         call);
  }
  return workspace_;
}

Output Object::OutputTo(const char* call, const isa::Operand& to, uint8_t atomic,
                        bool sequential) const {
  const bool is_local = to.memory != Memory::kGm;
  if (atomic > kLastAtomic || (atomic != 0 && is_local)) {
    Stop(FaultKind::kParameter, "", "{}: enAtomic is {}; it is 0 or, for a C in GM, 1 to {}", call,
         atomic, kLastAtomic);
  }
  if (is_local && to.memory != traits().c.memory) {
    Stop(FaultKind::kParameter, "", "{}: the tensor lies in {}, and the MatmulType of C says {}",
         call, ManualName(to.memory), ManualName(traits().c.memory));
  }
  if (is_local && by_message_ && traits().shares_both() && !SplitsC(traits())) {
    Stop(FaultKind::kUnsupported, "", "{}: with IBSHARE on A and B, C must go to a GlobalTensor",
         call);
  }
  return {to, sequential ? Arrangement::kBaseBlocks : Arrangement::kInPlace, is_local, atomic};
}

void Object::Submit(const Command& command, bool sync) {
  if (sends()) {
    receipt_ =
        Client::Get().Post({traits().shares_both() ? Letter::kPaired : Letter::kCommand, command});
  } else if (has_engine_) {
    Engine::Get().Execute(command);
    // Dual-master mode has no requests, only the replies.
    for (int i = 0; by_message_ && i < CoresPerBlock(core::Block().type, isa::CoreKind::kVector);
         ++i)
      core::Reply(i);
  } else if (by_message_) {
    receipt_ = Client::Get().Expect(1);
  }
  if (sync) Wait();
}

void Object::Deliver(Command command, bool sync) {
  const isa::Operand ub = command.output.at;
  if (ub.memory != Memory::kUb) return Submit(command, sync);
  const bool has_path = core::Target().has().paths.cube_vector;
  if (!has_path) RequireMessages("on architecture 2201, a C in UB");
  if (sends()) FinishBeforeNextMessage();
  if (!has_path) command.output.at = Client::Get().Mirror(ub);
  Submit(command, true);
  if (has_path) return;
  Fetch(command, ub);
  OrderPipes(HardEvent::MTE2_V);
  OrderPipes(HardEvent::MTE2_MTE3);
}

void Object::Wait() {
  if (by_message_ && !has_engine_) Client::Get().Await(receipt_);
}

void Object::StartStream() {
  stream_ = {.job = job_, .next = Workspace("Iterate<false>")};
  for (TileWalk walk; walk.Next(job_);) ++stream_.left;
  // The tiles of the last product may still be on their way out of the workspace.
  OrderPipes(HardEvent::MTE2_MTE3);
  const Command all{Command::kAll, job_, {}, {stream_.next, Arrangement::kPacked}};
  stream_.receipt = Client::Get().Post({Letter::kStream, all}, stream_.left);
  receipt_ = stream_.receipt + stream_.left - 1;
  is_streaming_ = true;
}

bool Object::Iterate(bool sync, bool accumulate, const isa::Operand* l0c) {
  if (!walk_.started()) {
    RequireSingleTiles("Iterate");
    if ((l0c != nullptr) != (traits().c.memory == Memory::kL0c)) {
      Stop(FaultKind::kParameter, "",
           "Iterate takes a tensor in L0C if, and only if, the MatmulType of C says CO1");
    }
    BeginPass("Iterate", ITERATE_MODE_NORMAL);
    if (!sync && sends() && traits().c.memory == Memory::kUb && !SplitsC(traits())) {
      if (accumulate) Stop(FaultKind::kUnsupported, "", "Iterate<false> takes no enPartialSum");
      StartStream();
    }
  }
  if (!walk_.Next(job_)) {
    walk_ = {};
    return false;
  }
  if (is_streaming_) return true;
  const Tile& tile = walk_.tile();
  if (accumulate && l0c == nullptr && (tile.row | tile.col) != 0) {
    Stop(FaultKind::kParameter, "", "enPartialSum needs a C that is a single base block");
  }
  Command command{.verb = Command::kMultiply, .job = job_, .tile = tile, .accumulate = accumulate};
  if (l0c != nullptr) command.output.at = *l0c;
  tile_ = tile;
  holds_result_ = l0c == nullptr;
  // Only the GetTensorC that follows waits for the cube core.
  Submit(command, false);
  return true;
}

isa::Operand Object::NextTile() {
  if (!is_streaming_ || !stream_.walk.Next(stream_.job)) {
    Stop(FaultKind::kState, "this form needs Iterate<false> in MIX mode, and a C in VECIN",
         "GetTensorC: no tile is on its way to the workspace");
  }
  Client::Get().Await(stream_.receipt++);
  --stream_.left;
  const isa::Operand at = stream_.next;
  const Placement place = PlacementOf(stream_.job, {at, Arrangement::kPacked}, stream_.walk.tile());
  stream_.next = at + Bytes(traits().c.type, place.advance);
  return at;
}

void Object::GetTensorC(bool sync, const isa::Operand& to, uint8_t atomic, bool sequential) {
  RequireAllowed("GetTensorC", traits().config.enableGetTensorC, "enableGetTensorC");
  const Output output = OutputTo("GetTensorC", to, atomic, sequential);
  if (is_streaming_) {
    if (to.memory != Memory::kUb) {
      Stop(FaultKind::kUnsupported, "give C the position GM",
           "GetTensorC: after Iterate<false> with a C in VECIN, tiles go to UB");
    }
    const Output from{NextTile(), Arrangement::kPacked};
    FetchTile(stream_.job, from, to, stream_.walk.tile());
    OrderPipes(HardEvent::MTE2_V);
    return;
  }
  // One asynchronous Iterate stands for all of them.
  if (!holds_result_ && !sync && walk_.started()) Iterate(false, false, nullptr);
  if (!holds_result_)
    Stop(FaultKind::kState, "", "GetTensorC: no Iterate has left a result in L0C");
  holds_result_ = false;
  Deliver({Command::kStore, job_, tile_, output}, sync);
}

void Object::GetTensorC(const isa::Operand& gm, const isa::Operand& ub, uint8_t atomic,
                        bool sequential) {
  RequireMessages("GetTensorC to both GM and UB");
  if (!sequential) {
    Stop(FaultKind::kUnsupported, "",
         "aicsim supports GetTensorC to both GM and UB only with enSequentialWrite");
  }
  FinishBeforeNextMessage();
  GetTensorC(true, gm, atomic, true);
  FetchTile(job_, {gm, Arrangement::kBaseBlocks}, ub, tile_);
  OrderPipes(HardEvent::MTE2_V);
}

void Object::IterateAll(bool sync, const isa::Operand& to, uint8_t atomic, bool sequential,
                        bool fake) {
  if (fake) {
    if (!traits().config.doIBShareNorm) {
      Stop(FaultKind::kParameter, "", "IterateAll: fakeMsg needs the IBShare template");
    }
    ++job_.pass;
    if (sends()) receipt_ = Client::Get().Post({Letter::kFake});
    return;
  }
  BeginPass("IterateAll", ITERATE_MODE_ALL);
  holds_result_ = false;
  Deliver({Command::kAll, job_, {}, OutputTo("IterateAll", to, atomic, sequential)}, sync);
}

void Object::BeginBatch(const char* call, IterateMode mode, const Batch& batch) {
  BeginPass(call, mode);
  if (batch.a == 0 || batch.b == 0 || batch.products() % std::min(batch.a, batch.b) != 0) {
    Stop(FaultKind::kParameter, "",
         "{}: batchA is {} and batchB {}; one must be a positive multiple of the other", call,
         batch.a, batch.b);
  }
  CheckBatch(job_, batch, call);
  if (job_.scaling != Scaling::kNone) {
    Stop(FaultKind::kUnsupported, "", "{} takes no SetQuantScalar or SetQuantVector", call);
  }
  holds_result_ = false;
}

void Object::IterateBatch(bool sync, const isa::Operand& to, const Batch& batch, bool accumulate,
                          uint8_t atomic) {
  BeginBatch("IterateBatch", ITERATE_MODE_BATCH, batch);
  const TCubeTiling& t = job_.tiling;
  if (accumulate && (batch.products() > 1 || t.singleCoreM > t.baseM || t.singleCoreN > t.baseN)) {
    Stop(FaultKind::kParameter, "", "enPartialSum needs a C that is a single base block");
  }
  if (!sync && to.memory == Memory::kUb) {
    Stop(FaultKind::kUnsupported, "", "IterateBatch<false> cannot write to UB");
  }
  if (to.memory != Memory::kGm && ProductsPerResult(job_) > 1) {
    Stop(FaultKind::kUnsupported, "", "IterateBatch: a sum over axis G needs a C in GM");
  }
  Deliver(
      {Command::kBatch, job_, {}, OutputTo("IterateBatch", to, atomic, false), batch, accumulate},
      sync);
}

void Object::IterateNBatch(bool sync, uint32_t rounds, Batch batch) {
  RequireMessages("IterateNBatch");
  RequireAllowed("IterateNBatch", traits().config.isNBatch, "isNBatch");
  BeginBatch("IterateNBatch", ITERATE_MODE_N_BATCH, batch);
  const Output output{.at = Workspace("IterateNBatch"), .is_local = true};
  OrderPipes(HardEvent::MTE2_MTE3);
  stream_ = {.job = job_, .batch = batch, .next = output.at, .left = rounds};
  for (; batch.round < rounds; ++batch.round) {
    Submit({Command::kBatch, job_, {}, output, batch}, sync && batch.round + 1 == rounds);
  }
  stream_.receipt = receipt_ + 1 - rounds;
}

isa::Operand Object::NextBatch(const isa::Operand* ub) {
  if (stream_.left == 0 || is_streaming_) {
    Stop(FaultKind::kState, "", "GetBatchTensorC: no round of IterateNBatch is left to fetch");
  }
  Client::Get().Await(stream_.receipt++);
  --stream_.left;
  const Job& job = stream_.job;
  Output from{.at = stream_.next, .is_local = true};
  const uint64_t first =
      uint64_t{stream_.batch.round++} * stream_.batch.products() / ProductsPerResult(job);
  from.at = from.at + Bytes(traits().c.type, MatrixOffset(job, from, first));
  if (ub != nullptr) {
    FetchMatrices(job, from, *ub, stream_.batch);
    OrderPipes(HardEvent::MTE2_V);
  }
  return from.at;
}

void Object::End() {
  walk_ = {};
  if (has_engine_ && core::InKernel()) {
    Engine::Get().Execute({Command::kEnd, job_});
    Engine::Get().Finish(traits());
    Engine::Get().Drain();
  } else if (sends() && holds_result_) {
    Submit({Command::kEnd, job_}, false);
  }
  holds_result_ = false;
}

}  // namespace aicsim::mm
