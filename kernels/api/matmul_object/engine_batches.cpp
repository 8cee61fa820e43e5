// A batch, as one product after another.
#include "kernels/api/matmul_object/engine.h"

namespace aicsim::mm {

using isa::Memory;

// Whether all of a batch's matrices are loaded before the first is used.
bool Engine::HoldsBatch(const Job& job, const Batch& batch) const {
  const Traits& traits = *job.traits;
  const int64_t columns = ColumnBytes(job.tiling.baseN, Bytes(traits.bias.type), false);
  return !traits.copy_a && !traits.copy_b && traits.a.memory != Memory::kL1 &&
         traits.b.memory != Memory::kL1 &&
         traits.config.batchMode != BatchMode::SINGLE_LARGE_THAN_L1 &&
         BatchBytes(job, batch) + columns <= L1Room();
}

void Engine::MultiplyBatch(const Command& command) {
  const Job& whole = command.job;
  const Traits& traits = *whole.traits;
  const Batch& batch = command.batch;
  const bool is_held = HoldsBatch(whole, batch);
  const auto job_of = [&](uint32_t i) {
    Job job = whole;
    const auto select = [&](Side side, uint32_t count, uint32_t stride) {
      const uint32_t matrix = i / (batch.products() / count);
      const uint64_t index = uint64_t{batch.round} * count + matrix;
      Input& input = job.inputs[isa::Index(side)];
      input.at = input.at + Bytes(traits.a.type,
                                  stride != 0 ? index * stride : MatrixOffset(whole, side, index));
      input.matrices = is_held ? count : 0;
      input.matrix = is_held ? matrix : 0;
    };
    select(Side::kA, batch.a, batch.a_stride);
    select(Side::kB, batch.b, batch.b_stride);
    return job;
  };
  for (uint32_t i = 0; is_held && i < batch.products(); ++i) {
    const Job job = job_of(i);
    const Pass pass(job);
    LayOutL1(pass, job.bias.is_set);
    l1_in_use_ = true;
    l1a_.Prefetch(pass.a, pass.a.Block(0, 0));
    l1b_.Prefetch(pass.b, pass.b.Block(0, 0));
  }

  const uint32_t per_result = ProductsPerResult(whole);
  for (uint32_t i = 0; i < batch.products(); ++i) {
    Job job = job_of(i);
    const uint64_t product = uint64_t{batch.round} * batch.products() + i;
    const uint64_t result = product / per_result;
    if (traits.config.isBiasBatch) {
      job.bias.at = job.bias.at + Bytes(traits.bias.type, result * job.tiling.singleCoreN);
    }
    Output output = command.output;
    output.at = output.at + Bytes(traits.c.type, MatrixOffset(whole, output, result));
    if (product % per_result != 0) {
      output.atomic = 1;
      job.bias.is_set = false;
    }
    MultiplyAll(job, output, command.accumulate, {});
  }
}

}  // namespace aicsim::mm
