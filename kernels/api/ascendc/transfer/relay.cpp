#include "kernels/api/ascendc/transfer/relay.h"

#include <algorithm>

#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/scalar_memory.h"
#include "kernels/api/ascendc/transfer/issue.h"

namespace aicsim::ascendc {
namespace {

using isa::kBlockBytes;
using isa::Memory;

struct BlockRelay {
  L1Relay* relay = nullptr;
};

L1Relay*& CurrentRelay() { return core::BlockState<BlockRelay>().relay; }

L1Relay& RequireRelay(const char* call) {
  if (CurrentRelay() == nullptr) {
    Stop(isa::FaultKind::kUnsupported, "call REGIST_MATMUL_OBJ first, in a MIX kernel",
         "{}: on architecture {} this copy from UB to L1 goes through GM and the server of a "
         "Matmul object, and none is running",
         call, Index(core::Target().arch));
  }
  return *CurrentRelay();
}

// From the first element of the source matrix to its last.
uint64_t SourceBytes(const isa::Nd2Nz& copy) {
  if (copy.rows == 0) return 0;
  return Bytes(copy.type, (copy.rows - 1) * copy.src_stride + copy.columns);
}

}  // namespace

void SetL1Relay(L1Relay* relay) { CurrentRelay() = relay; }

bool IsRelayed(const AnyTensor& dst, const AnyTensor& src) {
  if (OnCubeCore() || dst.memory() != Memory::kL1) return false;
  if (src.memory() == Memory::kUb) return !PipeOf(core::Target().arch, Memory::kUb, Memory::kL1);
  return src.memory() == Memory::kGm && dst.is_at(AscendC::TPosition::TSCM) &&
         CurrentRelay() != nullptr;
}

void Relay(isa::DataCopy copy) {
  L1Relay& relay = RequireRelay("DataCopy");
  if (copy.src.memory == Memory::kUb) {
    isa::DataCopy out = copy;
    out.dst = OperandAt(relay.Stage(copy.block_count * copy.block_len * kBlockBytes));
    out.dst_gap = 0;
    core::Issue(out);
    copy.src = out.dst;
    copy.src_gap = copy.dropped_bytes = 0;
  }
  relay.Send(copy);
}

void Relay(isa::Nd2Nz copy) {
  if (copy.src.memory != Memory::kUb) return RequireRelay("DataCopy").Send(copy);
  isa::DataCopyPad out = {.name = "DataCopy",
                          .src = copy.src,
                          .type = copy.type,
                          .block_bytes = static_cast<uint32_t>(SourceBytes(copy))};
  // What lies between the rows is not the copy's to read, and is left out where bursts can do so.
  const uint64_t pitch = Bytes(copy.type, copy.src_stride);
  const uint64_t row_bytes = Bytes(copy.type, copy.columns);
  if (pitch > row_bytes && pitch % kBlockBytes == 0 && copy.rows <= isa::kMaxBlockCount) {
    out.block_count = copy.rows;
    out.block_bytes = static_cast<uint32_t>(row_bytes);
    out.src_gap = static_cast<int64_t>((pitch - row_bytes) / kBlockBytes);
    out.dst_gap = static_cast<int64_t>(pitch - row_bytes);
  }
  Relay(out, copy);
}

void Relay(isa::DataCopyPad out, isa::Nd2Nz in) {
  L1Relay& relay = RequireRelay(out.name);
  RequireRange(out.name, "ndNum from UB to L1", in.matrices, 1, 1);
  const uint64_t written = out.block_count * (out.block_bytes + out.dst_gap);
  out.dst = in.src = OperandAt(relay.Stage(std::max(written, SourceBytes(in))));
  core::Issue(out);
  relay.Send(in);
}

}  // namespace aicsim::ascendc
