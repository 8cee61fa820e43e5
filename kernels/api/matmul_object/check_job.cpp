// The conditions that a tiling, the shapes and the tensors must meet.
#include <algorithm>

#include "kernels/api/ascendc/fault.h"
#include "kernels/api/matmul_object/job.h"

namespace aicsim::mm {
namespace {

using ascendc::Stop;
using isa::FaultKind;
using isa::Memory;

constexpr const char* kTilingHint = "take the tiling from GetTiling, and check that it returned 0";

void CheckTiling(const TCubeTiling& t, const char* call) {
  const struct {
    const char* name;
    int32_t value;
  } fields[] = {
      {"singleCoreM", t.singleCoreM},
      {"singleCoreN", t.singleCoreN},
      {"singleCoreK", t.singleCoreK},
      {"M", t.M},
      {"N", t.N},
      {"Ka", t.Ka},
      {"Kb", t.Kb},
      {"baseM", t.baseM},
      {"baseN", t.baseN},
      {"baseK", t.baseK},
      {"stepM", t.stepM},
      {"stepN", t.stepN},
      {"stepKa", t.stepKa},
      {"stepKb", t.stepKb},
      {"depthA1", t.depthA1},
      {"depthB1", t.depthB1},
  };
  for (const auto& [name, value] : fields) {
    if (value > 0) continue;
    Stop(FaultKind::kParameter, kTilingHint, "{}: {} is {}, and must be positive", call, name,
         value);
  }
}

void RequireRoom(const char* call, const char* block, uint64_t bytes, Memory memory) {
  const uint32_t size = core::Target().memory_bytes[Index(memory)];
  if (bytes <= size) return;
  Stop(FaultKind::kCapacity, kTilingHint, "{}: a block of {} takes {} B, and {} has {} B", call,
       block, bytes, ManualName(memory), size);
}

// A block that is not the last must end on a fractal.
void RequireFractals(const char* call, const char* name, int32_t base, int32_t single,
                     uint32_t unit) {
  if (base >= single || base % unit == 0) return;
  Stop(FaultKind::kParameter, kTilingHint,
       "{}: {} is {}, and must be a multiple of {} for these types and transposes", call, name,
       base, unit);
}

void CheckInput(const Job& job, Side side, const char* call) {
  const TCubeTiling& t = job.tiling;
  const Traits& traits = *job.traits;
  const MatrixKind& kind = job.kind(side);
  const Input& input = job.input(side);
  const bool is_a = side == Side::kA;
  const char name = is_a ? 'A' : 'B';
  const bool has_callback = (is_a ? traits.copy_a : traits.copy_b) != nullptr;
  if (!input.is_set && !has_callback) {
    Stop(FaultKind::kState, "", "{}: SetTensor{} has not been called", call, name);
  }
  const Fractals fractals = FractalsOf(job, side);
  const int32_t base = is_a ? t.baseM : t.baseN;
  const int32_t single = is_a ? t.singleCoreM : t.singleCoreN;
  const int32_t step_x = is_a ? t.stepM : t.stepN;
  const int32_t step_k = is_a ? t.stepKa : t.stepKb;
  const int32_t depth = is_a ? t.depthA1 : t.depthB1;
  const uint32_t kept = !is_a && traits.sparse ? 2 : 1;

  // An ND block that is loaded alone starts a fractal wherever it lies in GM.
  const bool alone = kind.format != CubeFormat::NZ && (!traits.is_mdl() || step_x == 1);
  RequireFractals(call, is_a ? "baseM" : "baseN", base, single,
                  alone ? isa::kFractalRows : fractals.x_unit());
  RequireFractals(call, "baseK", t.baseK, t.singleCoreK, kept * fractals.k_unit());
  RequireRoom(call, is_a ? "baseM x baseK" : "baseK x baseN", fractals.Bytes(base, t.baseK / kept),
              is_a ? Memory::kL0a : Memory::kL0b);
  if (traits.is_mdl() && depth < int64_t{step_x} * step_k) {
    Stop(FaultKind::kParameter, "the depth is the product of the two steps, or twice that",
         "{}: depth{}1 is {}, less than the {} x {} blocks of one MDL load", call, name, depth,
         step_x, step_k);
  }

  const gemm::Layout layout = LayoutOf(job, side);
  if (layout.pitch == 0) {
    Stop(FaultKind::kParameter, "", "{}: the tiling lacks the axes that Set{}Layout gives", call,
         name);
  }
  if (layout.format == gemm::Format::kNd && layout.pitch > UINT16_MAX && !has_callback &&
      !traits.config.intrinsicsCheck && !core::Target().has().copy.wide_strides) {
    Stop(FaultKind::kParameter, "set intrinsicsCheck in the MatmulConfig",
         "{}: the rows of {} are {} elements apart, and one copy reaches 65535", call, name,
         layout.pitch);
  }
  if (kind.scales.exist && !job.scales[isa::Index(side)].is_set) {
    Stop(FaultKind::kState, "", "{}: SetTensorScale{} has not been called", call, name);
  }
  if (Bits(kind.type) == 4) {
    if (kind.type == isa::ElementType::kI4 && is_a && fractals.k_major) {
      Stop(FaultKind::kUnsupported, "", "{}: an int4b_t A cannot be transposed", call);
    }
    if (((fractals.k_major ? single : t.singleCoreK) | layout.pitch) % 2 != 0) {
      Stop(FaultKind::kParameter, "", "{}: the rows of {} {} must have an even length", call,
           IsFloat(kind.type) ? "an fp4" : "an int4b_t", name);
    }
  }

  const int64_t blocks = CeilDiv<int64_t>(single, base) * CeilDiv<int64_t>(t.singleCoreK, t.baseK);
  if (traits.config.doIBShareNorm && kind.shared && blocks > depth) {
    Stop(FaultKind::kCapacity, "raise the depth, or give each core a smaller shape",
         "{}: IBShare needs all of {} in L1, which is {} base blocks, but depth{}1 is {}", call,
         name, blocks, name, depth);
  }
}

}  // namespace

void CheckJob(const Job& job, const char* call) {
  const TCubeTiling& t = job.tiling;
  const Traits& traits = *job.traits;
  CheckTiling(t, call);
  CheckInput(job, Side::kA, call);
  CheckInput(job, Side::kB, call);
  const uint64_t columns = RoundUp<uint64_t>(t.baseN, FractalsOf(job, Side::kB).x_unit());
  RequireRoom(call, "baseM x baseN", SumBytes(job), Memory::kL0c);
  if (job.bias.is_set) RequireRoom(call, "bias", Bytes(traits.sum(), columns), Memory::kBt);
  if (traits.c.format == CubeFormat::NZ && Bits(traits.c.type) == 8) {
    RequireFractals(call, "baseN", t.baseN, t.singleCoreN, isa::kBlockBytes);
  }
  if (PlacementOf(job, {}, {}).layout.pitch == 0) {
    Stop(FaultKind::kParameter, "", "{}: the tiling lacks the axes that SetCLayout gives", call);
  }
  if (traits.a.format == CubeFormat::VECTOR && t.singleCoreM != 1) {
    Stop(FaultKind::kParameter, "", "{}: CubeFormat::VECTOR needs M to be 1, not {}", call,
         t.singleCoreM);
  }
  if (traits.sparse &&
      (!job.sparse_index.is_set || !job.input(Side::kB).transposed || t.singleCoreK % 8 != 0)) {
    Stop(FaultKind::kParameter, "",
         "{}: a sparse B needs SetSparseIndex, a transposed B and a K that is a multiple of 8",
         call);
  }
  if (traits.policy == Policy::kNBuffer33 && int64_t{t.stepKa} * t.baseK < t.singleCoreK) {
    Stop(FaultKind::kParameter, "pass ScheduleType::N_BUFFER_33 to SetMatmulConfigParams",
         "{}: NBuffer33MatmulPolicy needs stepKa to cover all of K", call);
  }
  if (traits.policy == Policy::kNBuffer33 && std::max({t.stepM, t.stepKa, t.stepKb}) > 3) {
    Stop(FaultKind::kParameter, "pass ScheduleType::N_BUFFER_33 to SetMatmulConfigParams",
         "{}: NBuffer33MatmulPolicy needs stepM, stepKa and stepKb of at most 3", call);
  }
  if (traits.is_basic_block() && (t.singleCoreM % t.baseM != 0 || t.singleCoreN % t.baseN != 0)) {
    Stop(FaultKind::kParameter, "use the Norm template for a shape with tails",
         "{}: the BasicBlock template needs singleCoreM and singleCoreN to be multiples of basicM "
         "and basicN",
         call);
  }
  const bool needs_scale = Bits(traits.c.type) == 8 ||
                           (!IsFloat(traits.a.type) && traits.c.type != isa::ElementType::kI32);
  if (needs_scale && job.scaling == Scaling::kNone && !traits.copy_out) {
    Stop(FaultKind::kState, "call SetQuantScalar or SetQuantVector first",
         "{}: turning {} sums into {} needs a scale", call, Name(traits.sum()),
         Name(traits.c.type));
  }
}

void CheckBatch(const Job& job, const Batch& batch, const char* call) {
  const Traits& traits = *job.traits;
  if (traits.a.layout == LayoutMode::NORMAL &&
      traits.config.batchMode != BatchMode::BATCH_LESS_THAN_L1)
    return;
  const uint64_t total = BatchBytes(job, batch);
  const uint32_t size = core::Target().memory_bytes[Index(Memory::kL1)];
  if (total <= size) return;
  Stop(FaultKind::kCapacity,
       "take fewer matrices at a time or, with LayoutMode::NORMAL, another batchMode",
       "{}: the batch's A and B take {} B, and must fit the {} B of L1 together", call, total,
       size);
}

}  // namespace aicsim::mm
