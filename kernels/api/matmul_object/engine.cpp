#include "kernels/api/matmul_object/engine.h"

#include <algorithm>

#include "kernels/api/ascendc/cube/mmad.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/space.h"
#include "kernels/api/ascendc/transfer/settings.h"
#include "kernels/api/matmul_object/tensors.h"
#include "models/platform/platform.h"

namespace aicsim::mm {
namespace {

using ascendc::Stop;
using isa::FaultKind;
using isa::Memory;

constexpr uint32_t kWordBytes = sizeof(uint64_t);
constexpr uint8_t kUnitFlagHold = 2;
constexpr uint8_t kUnitFlagHandOver = 3;

const models::MatmulObjectTiming& Timing() { return core::Platform().matmul_object; }

gemm::Shape PaddedShape(const Source& a, const Source& b, const Tile& tile) {
  return {RoundUp(tile.rows, a.fractals.x_unit()), RoundUp(tile.cols, b.fractals.x_unit())};
}

// Where in K a tile starts. With enableKdimReorderLoad, each core starts at another chunk.
uint32_t FirstStep(const Job& job, const Tile& tile) {
  if (!job.traits->config.enableKdimReorderLoad) return 0;
  const uint32_t stride = std::max(job.tiling.stepKa, job.tiling.stepKb);
  return core::Block().block % CeilDiv(tile.steps, stride) * stride;
}

void CallCopyOut(const Job& job, const isa::Operand& dst, const gemm::Layout& layout,
                 const L0Results::Result& result, const isa::Operand& words) {
  constexpr uint32_t kBlocksPerRow = 2;  // Of a strip of 16 sums.
  const Sums& sums = result.sums;
  const uint64_t gap = Bytes(job.traits->c.type, (layout.pitch - sums.rows) * layout.width);
  const AscendC::DataCopyOutParams params{
      .quantMode = QuantModeOf(job),
      .cBurstNum = static_cast<uint16_t>(CeilDiv(sums.cols, isa::kFractalRows)),
      .burstLen = static_cast<uint16_t>(sums.rows * kBlocksPerRow),
      .srcStride = static_cast<uint16_t>((sums.pitch - RoundUp(sums.rows, isa::kFractalRows)) *
                                         kBlocksPerRow),
      .dstStride = static_cast<uint32_t>(layout.format == gemm::Format::kNz ? gap / isa::kBlockBytes
                                                                            : layout.pitch),
      .oriNSize = static_cast<uint16_t>(sums.cols),
      .enUnitFlag = sums.unit_flag,
      .quantScalar = job.quant_word,
      .curM = static_cast<int>(result.tile.row / job.tiling.baseM),
      .curN = static_cast<int>(result.tile.col / job.tiling.baseN),
      .cbufWorkspaceAddr = words.address};
  job.traits->copy_out(reinterpret_cast<const void*>(dst.address), LocalOf<int8_t>(sums.at),
                       &params, job.user_info, job.user_data);
}

}  // namespace

isa::Operand Engine::ColumnSlots::Next(Fence& fence) {
  last = 1 - last;
  fence.Await(read[last]);
  return {.address = address + uint64_t{last} * bytes, .extent = bytes, .memory = Memory::kL1};
}

void Engine::Spend(const Job& job, double cycles) const {
  core::SpendCycles(cycles * (job.traits->is_constant() ? Timing().constant_share : 1));
}

// All objects lie over the same L1, which grows to what the largest needs.
void Engine::LayOutL1(const Pass& pass, bool with_bias) {
  const Job& job = pass.job;
  const uint32_t columns = job.tiling.baseN;
  const uint32_t bias_bytes =
      with_bias ? ColumnSlotBytes(columns, Bytes(job.traits->bias.type)) : 0;
  const bool with_words =
      job.scaling == Scaling::kPerColumn && job.quant_words.memory == Memory::kGm;
  const uint32_t word_bytes = with_words ? ColumnSlotBytes(columns, kWordBytes) : 0;
  const uint64_t bytes =
      pass.a.l1_bytes() + pass.b.l1_bytes() + 2 * (uint64_t{bias_bytes} + word_bytes);

  ascendc::Space& space = ascendc::CurrentSpace(Memory::kL1);
  const bool was_reset = space.next() < l1_end_;
  if (was_reset || bytes > l1_end_ - l1_begin_) {
    if (space.next() != l1_end_) l1_begin_ = l1_end_ = space.next();
    if (bytes > space.end() - l1_begin_) {
      Stop(FaultKind::kCapacity, "lower depthA1 or depthB1, or the base shape",
           "the Matmul object needs {} B of L1 ({} for A and {} for B), and {} B are free", bytes,
           pass.a.l1_bytes(), pass.b.l1_bytes(), space.end() - l1_begin_);
    }
    const uint64_t more = l1_begin_ + bytes - l1_end_;
    if (more != 0) space.Take({ascendc::HolderKind::kPool, AscendC::TPosition::A1, 1, more});
    l1_end_ += more;
  }
  for (const Source* source : {&pass.a, &pass.b}) {
    const isa::Operand& at = source->at;
    if (at.memory == Memory::kL1 && at.address >= l1_begin_ && at.address < l1_begin_ + bytes) {
      Stop(FaultKind::kCapacity, "leave room for it with SetBufferSpace",
           "a matrix in TSCM lies within the {} B of L1 that the Matmul object uses", bytes);
    }
  }

  const uint32_t b_address = l1_begin_ + pass.a.l1_bytes();
  const uint32_t bias_address = b_address + pass.b.l1_bytes();
  const uint32_t word_address = bias_address + 2 * bias_bytes;
  const auto stays = [](const ColumnSlots& slots, uint32_t address, uint32_t each) {
    return each == 0 || (slots.address == address && slots.bytes == each);
  };
  if (l1a_.IsLaidOut(pass.a, l1_begin_) && l1b_.IsLaidOut(pass.b, b_address) &&
      stays(bias_slots_, bias_address, bias_bytes) &&
      stays(word_slots_, word_address, word_bytes)) {
    return;
  }
  if (l1_in_use_) {
    fences_.l1_filled.Drain();
    fences_.l1_read.Order();
    fences_.words_read.Drain();
  }
  l1a_.LayOut(pass.a, l1_begin_);
  l1b_.LayOut(pass.b, b_address);
  bias_slots_ = {bias_address, bias_bytes};
  word_slots_ = {word_address, word_bytes};
}

void Engine::LoadBlocks(const Pass& pass, const Region& a, const Region& b) {
  struct Load {
    const Source& source;
    const Region& block;
    L1Feed& l1;
    L0Input& l0;
    int32_t buffers;
    std::optional<L1Feed::Window> window = {};
  };
  const TCubeTiling& tiling = pass.job.tiling;
  Load loads[] = {{pass.a, a, l1a_, l0a_, tiling.dbL0A}, {pass.b, b, l1b_, l0b_, tiling.dbL0B}};
  Ticket filled = 0;
  for (Load& load : loads) {
    if (load.l0.Find(load.source.ContentOf(load.block))) continue;
    load.window = load.l1.Open(load.source, load.block);
    filled = std::max(filled, load.window->filled);
  }
  fences_.l1_filled.Await(filled);
  for (const Load& load : loads) {
    if (!load.window) continue;
    const Source& source = load.source;
    load.l0.Take(source.ContentOf(load.block), source.fractals.Bytes(source.base_x, source.base_k),
                 load.buffers != 1);
    LoadL0(source.type, load.l0.current(), load.window->matrix, load.window->region);
  }
}

void Engine::LoadBias(const Pass& pass, const Tile& tile) {
  const Job& job = pass.job;
  const isa::ElementType type = job.traits->bias.type;
  const Content content{
      uint64_t{job.owner() + 1} << 32 | job.pass, job.bias.at.address, {tile.col, job.biases}};
  if (content == bias_table_) return;
  bias_table_ = content;
  isa::Operand bias = job.bias.at + Bytes(type, tile.col);
  const bool from_gm = bias.memory == Memory::kGm;
  if (from_gm) {
    const isa::Operand slot = bias_slots_.Next(fences_.l1_read);
    LoadL1Vector(slot, bias, Bytes(type, tile.cols));
    fences_.l1_filled.Order();
    bias = slot;
  }
  fences_.l0_read.Await(bias_table_read_);
  LoadBiasTable(type, bias, tile.cols);
  if (from_gm) bias_slots_.read[bias_slots_.last] = fences_.l1_read.Signal();
}

Sums& Engine::BeginTile(const Pass& pass, const Tile& tile, bool accumulate, bool may_continue) {
  const Traits& traits = *pass.job.traits;
  const gemm::Shape padded = PaddedShape(pass.a, pass.b, tile);
  // Fixpipe must come to read every fractal that the product flags, and after its last Mmad.
  const bool unit_flag = traits.config.enUnitFlag && !traits.config.isEnableChannelSplit &&
                         padded.m - tile.rows < isa::kFractalRows &&
                         padded.n - tile.cols < isa::kFractalRows &&
                         (!may_continue || traits.copy_out);
  L0Results::Result& result = results_.Take(pass.job, accumulate, unit_flag);
  if (accumulate && (tile.rows != result.tile.rows || tile.cols != result.tile.cols)) {
    Stop(FaultKind::kParameter, "",
         "enPartialSum: this product is {} x {}, and the earlier {} x {}", tile.rows, tile.cols,
         result.tile.rows, result.tile.cols);
  }
  result.tile = tile;
  return result.sums = {result.sums.at, padded.m, tile.rows, tile.cols, unit_flag};
}

void Engine::MultiplyTile(const Pass& pass, const Tile& tile, const Sums& sums, bool accumulate,
                          const Tile* next) {
  const Job& job = pass.job;
  const Traits& traits = *job.traits;
  if (job.object >= has_run_.size()) has_run_.resize(job.object + 1);
  if (!has_run_[job.object]) Spend(job, Timing().setup_cycles);
  has_run_[job.object] = l1_in_use_ = true;
  Spend(job, Timing().tile_cycles);
  if (job.hf32) {
    AscendC::SetHF32Mode(true);
    AscendC::SetHF32TransMode(job.hf32_ties_away);
  }

  const uint32_t shift = FirstStep(job, tile);
  const auto step_at = [&](uint32_t i) { return tile.first_step + (i + shift) % tile.steps; };
  Product product{.c = sums.at,
                  .shape = PaddedShape(pass.a, pass.b, tile),
                  .a_transposed = pass.a.fractals.k_major};
  for (uint32_t i = 0; i < tile.steps; ++i) {
    Spend(job, traits.is_mdl() ? Timing().mdl_step_cycles : Timing().norm_step_cycles);
    const Region a = pass.a.Block(tile.row, step_at(i));
    LoadBlocks(pass, a, pass.b.Block(tile.col, step_at(i)));
    product.from_zero = i == 0 && !accumulate;
    product.from_bias = product.from_zero && job.bias.is_set && tile.first_step == 0;
    if (product.from_bias) LoadBias(pass, tile);
    fences_.l0_filled.Order();

    product.a = l0a_.current();
    product.b = l0b_.current();
    product.shape.k = a.k;
    if (sums.unit_flag) product.unit_flag = i + 1 == tile.steps ? kUnitFlagHandOver : kUnitFlagHold;
    Multiply(traits, product);
    const Ticket read = fences_.l0_read.Signal();
    l0a_.ReadUntil(read);
    l0b_.ReadUntil(read);
    if (product.from_bias) bias_table_read_ = read;

    if (!traits.is_mdl()) continue;
    // As a chunk begins, the one after it is sent for.
    const auto fetch_ahead = [&](const Source& source, L1Feed& feed, uint32_t x, uint32_t next_x,
                                 bool preload) {
      const uint32_t steps = source.chunk_k / source.base_k;
      if (i != 0 && step_at(i) % steps != 0) return;
      const uint32_t ahead =
          i + std::min(steps - step_at(i) % steps, tile.first_step + tile.steps - step_at(i));
      if (ahead < tile.steps) {
        feed.Prefetch(source, source.Block(x, step_at(ahead)));
      } else if (next != nullptr && preload) {
        feed.Prefetch(source, source.Block(next_x, step_at(0)));
      }
    };
    const uint32_t preload = traits.config.doMTE2Preload;
    fetch_ahead(pass.b, l1b_, tile.col, next ? next->col : 0, preload == 2);
    fetch_ahead(pass.a, l1a_, tile.row, next ? next->row : 0, preload == 1);
  }
  if (job.hf32) AscendC::SetHF32Mode(false);
}

void Engine::Store(const Job& job, const Output& output) {
  L0Results::Result* result = results_.Held(job.owner());
  if (result == nullptr) {
    Stop(FaultKind::kState, "", "GetTensorC: no Iterate has left a result in L0C");
  }
  const Traits& traits = *job.traits;
  const Tile& tile = result->tile;
  isa::Operand words;
  const bool loads_words =
      job.scaling == Scaling::kPerColumn && job.quant_words.memory == Memory::kGm;
  if (job.scaling == Scaling::kPerColumn) words = job.quant_words + uint64_t{tile.col} * kWordBytes;
  if (loads_words) {
    const isa::Operand slot = word_slots_.Next(fences_.words_read);
    LoadL1Vector(slot, words, tile.cols * kWordBytes);
    words = slot;
  }
  if (job.scaling == Scaling::kPerColumn) fences_.words_filled.Order();
  if (!result->sums.unit_flag) fences_.l0c_filled.Order();

  const Placement place = PlacementOf(job, output, tile);
  const isa::Operand dst = output.at + Bytes(traits.c.type, place.offset);
  using enum isa::AtomicOp;
  if (output.atomic != 0) {
    ascendc::SetAtomicMode({output.atomic == 1   ? kAdd
                            : output.atomic == 2 ? kMax
                                                 : kMin,
                            traits.c.type});
  }
  if (dst.memory == Memory::kL1) ascendc::OrderPipes(AscendC::HardEvent::MTE1_FIX);
  if (traits.copy_out) {
    CallCopyOut(job, dst, place.layout, *result, words);
  } else {
    StoreSums(job, dst, place.layout, result->sums, words);
  }
  if (dst.memory == Memory::kL1) ascendc::OrderPipes(AscendC::HardEvent::FIX_MTE1);
  if (output.atomic != 0) ascendc::SetAtomicMode({});
  if (loads_words) word_slots_.read[word_slots_.last] = fences_.words_read.Signal();
  results_.Stored(*result);
}

void Engine::MultiplyAll(const Job& job, Output output, bool accumulate,
                         const std::function<void()>& after_tile) {
  const Pass pass(job);
  LayOutL1(pass, job.bias.is_set);
  TileWalk walk;
  for (bool more = walk.Next(job); more;) {
    const Tile tile = walk.tile();
    more = walk.Next(job);
    MultiplyTile(pass, tile, BeginTile(pass, tile, accumulate, false), accumulate,
                 more ? &walk.tile() : nullptr);
    Store(job, output);
    output.at = output.at + Bytes(job.traits->c.type, PlacementOf(job, output, tile).advance);
    if (after_tile) after_tile();
  }
}

void Engine::MultiplyBatch(const Command& command) {
  const Job& whole = command.job;
  const Traits& traits = *whole.traits;
  const Batch& batch = command.batch;
  const uint32_t per_result = ProductsPerResult(whole);
  for (uint32_t i = 0; i < batch.products(); ++i) {
    Job job = whole;
    const auto select = [&](Side side, uint32_t count, uint32_t stride) {
      const uint64_t index = uint64_t{batch.round} * count + i / (batch.products() / count);
      isa::Operand& at = job.inputs[isa::Index(side)].at;
      at = at +
           Bytes(traits.a.type, stride != 0 ? index * stride : MatrixOffset(whole, side, index));
    };
    select(Side::kA, batch.a, batch.a_stride);
    select(Side::kB, batch.b, batch.b_stride);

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

bool Engine::IsBlocked(const Command& command) const {
  using enum Command::Verb;
  if (command.verb != kMultiply && command.verb != kAll && command.verb != kBatch) return false;
  const std::optional<uint32_t> holder = results_.InTheWay(command.job);
  return holder && *holder % 2 != command.job.sub_block;
}

void Engine::Execute(const Command& command, const std::function<void()>& after_tile) {
  const Job& job = command.job;
  switch (command.verb) {
    case Command::kReserve:
      return LayOutL1(Pass(job), job.bias.is_set);
    case Command::kMultiply: {
      const Pass pass(job);
      LayOutL1(pass, job.bias.is_set);
      const Tile& tile = command.tile;
      if (command.output.at.memory == Memory::kL0c) {
        return MultiplyTile(pass, tile, {command.output.at}, command.accumulate, nullptr);
      }
      // Only a product of one tile can be continued with enPartialSum.
      const bool alone =
          job.tiling.singleCoreM <= job.tiling.baseM && job.tiling.singleCoreN <= job.tiling.baseN;
      return MultiplyTile(pass, tile, BeginTile(pass, tile, command.accumulate, alone),
                          command.accumulate, nullptr);
    }
    case Command::kStore:
      if (job.scaling == Scaling::kPerColumn) LayOutL1(Pass(job), job.bias.is_set);
      return Store(job, command.output);
    case Command::kAll:
      return MultiplyAll(job, command.output, command.accumulate, after_tile);
    case Command::kBatch:
      return MultiplyBatch(command);
    case Command::kEnd:
      return results_.Drop(job.owner());
  }
}

}  // namespace aicsim::mm
