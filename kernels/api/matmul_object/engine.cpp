#include "kernels/api/matmul_object/engine.h"

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/api/ascendc/cube/mmad.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/space.h"
#include "kernels/api/matmul_object/chores.h"

namespace aicsim::mm {
namespace {

using ascendc::Stop;
using isa::FaultKind;
using isa::Memory;

constexpr uint8_t kUnitFlagHold = 2;
constexpr uint8_t kUnitFlagHandOver = 3;

gemm::Shape PaddedShape(const Source& a, const Source& b, const Tile& tile) {
  return {RoundUp(tile.rows, a.fractals.x_unit()), RoundUp(tile.cols, b.fractals.x_unit())};
}

uint32_t TermsTaken(const Source& source, const Region& block) {
  return source.fractals.scaled ? RoundUp(block.k, source.fractals.k_unit()) : block.k;
}

// The block of K that a tile takes after `count` others. With enableKdimReorderLoad, each core
// starts at another chunk.
uint32_t StepAfter(const Job& job, const Tile& tile, uint32_t count) {
  if (!job.traits->config.enableKdimReorderLoad) return tile.first_step + count;
  const uint32_t stride = std::max(job.tiling.stepKa, job.tiling.stepKb);
  const uint32_t shift = core::Block().block % CeilDiv(tile.steps, stride) * stride;
  return tile.first_step + (count + shift) % tile.steps;
}

// MDL looks its operands up once in this many steps.
uint32_t StepsPerChunk(const Job& job) { return std::min(job.tiling.stepKa, job.tiling.stepKb); }

// Whether a block that is still in L0A or L0B is used again. The library needs to know at compile
// time that all of A is one block.
bool CachesL0(const Traits& traits) {
  const MatmulConfig& config = traits.config;
  const bool is_plain = config.doNorm || (config.doMultiDataLoad &&
                                          config.scheduleType == ScheduleType::INNER_PRODUCT);
  return is_plain && !config.isA2B2Shared && traits.a.layout == LayoutMode::NONE &&
         !core::Target().has().cube.window_loads && config.singleCoreM != 0 &&
         config.singleCoreM <= config.basicM && config.singleCoreK <= config.basicK;
}

bool BeginsProduct(const Command& command) {
  const Tile& tile = command.tile;
  return command.multiplies() && (tile.row | tile.col | tile.first_step) == 0;
}

}  // namespace

isa::Operand Engine::ColumnSlots::Next(Fence& fence) {
  last = 1 - last;
  fence.Await(read[last]);
  return {.address = address + uint64_t{last} * bytes, .extent = bytes, .memory = Memory::kL1};
}

uint64_t Engine::L1Room() const {
  const ascendc::Space& space = ascendc::CurrentSpace(Memory::kL1);
  return space.end() - (space.next() == l1_end_ ? l1_begin_ : space.next());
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
  const auto& [a_scales, b_scales] = pass.scales;
  const uint64_t a_bytes = pass.a.l1_bytes() + a_scales.l1_bytes();
  const uint64_t b_bytes = pass.b.l1_bytes() + b_scales.l1_bytes();
  const uint64_t bytes = a_bytes + b_bytes + 2 * (uint64_t{bias_bytes} + word_bytes);

  ascendc::Space& space = ascendc::CurrentSpace(Memory::kL1);
  const bool was_reset = space.next() < l1_end_;
  if (was_reset || bytes > l1_end_ - l1_begin_) {
    if (space.next() != l1_end_) l1_begin_ = l1_end_ = space.next();
    if (bytes > L1Room()) {
      Stop(FaultKind::kCapacity, "lower depthA1 or depthB1, or the base shape",
           "the Matmul object needs {} B of L1 ({} for A and {} for B), and {} B are free", bytes,
           a_bytes, b_bytes, L1Room());
    }
    const uint64_t more = l1_begin_ + bytes - l1_end_;
    if (more != 0) space.Take({ascendc::HolderKind::kPool, AscendC::TPosition::A1, 1, more});
    l1_end_ += more;
  }
  for (const Source* source : {&pass.a, &pass.b, &a_scales, &b_scales}) {
    const isa::Operand& at = source->at;
    if (at.memory == Memory::kL1 && at.address >= l1_begin_ && at.address < l1_begin_ + bytes) {
      Stop(FaultKind::kCapacity, "leave room for it with SetBufferSpace",
           "a matrix in TSCM lies within the {} B of L1 that the Matmul object uses", bytes);
    }
  }

  const uint32_t b_address = l1_begin_ + pass.a.l1_bytes();
  const uint32_t a_scale_address = b_address + pass.b.l1_bytes();
  const uint32_t b_scale_address = a_scale_address + a_scales.l1_bytes();
  const uint32_t bias_address = b_scale_address + b_scales.l1_bytes();
  const uint32_t word_address = bias_address + 2 * bias_bytes;
  const auto stays = [](const ColumnSlots& slots, uint32_t address, uint32_t each) {
    return each == 0 || (slots.address == address && slots.bytes == each);
  };
  if (l1a_.IsLaidOut(pass.a, l1_begin_) && l1b_.IsLaidOut(pass.b, b_address) &&
      l1_scales_[0].IsLaidOut(a_scales, a_scale_address) &&
      l1_scales_[1].IsLaidOut(b_scales, b_scale_address) &&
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
  l1_scales_[0].LayOut(a_scales, a_scale_address);
  l1_scales_[1].LayOut(b_scales, b_scale_address);
  bias_slots_ = {bias_address, bias_bytes};
  word_slots_ = {word_address, word_bytes};
}

void Engine::LoadBlocks(const Pass& pass, const Tile& tile, uint32_t step) {
  struct Load {
    const Source& source;
    Region block;
    L1Feed& l1;
    L0Input& l0;
    L1Feed::Window window = {};
    L1Feed::Window scales = {};
  };
  Load loads[] = {{pass.a, pass.a.Block(tile.row, step), l1a_, l0a_},
                  {pass.b, pass.b.Block(tile.col, step), l1b_, l0b_}};
  for (Load& load : loads) {
    const auto side = isa::Index(load.source.side);
    load.window = load.l1.Open(load.source, load.block, tile.leases[side]);
    if (load.source.fractals.scaled) {
      load.scales = l1_scales_[side].Open(pass.scales[side], load.block, tile.leases[side]);
    }
    fences_.l1_filled.Await(std::max(load.window.filled, load.scales.filled));
  }
  const Job& job = pass.job;
  if (step == tile.first_step) Preload(pass, tile);
  Do(Chore::kStep, *job.traits);
  const bool double_buffered = job.tiling.dbL0A != 1 && job.tiling.dbL0B != 1;
  for (const Load& load : loads) {
    const Source& source = load.source;
    const Content content = source.ContentOf(load.block);
    if (CachesL0(*job.traits) && load.l0.Find(content)) continue;
    load.l0.Take(content, source.fractals.Bytes(source.base_x, source.base_k), double_buffered);
    Region window = load.window.region;
    window.k = TermsTaken(source, window);
    LoadL0(source.type, load.l0.current(), load.window.matrix, window);
    if (source.fractals.scaled)
      LoadL0Scales(load.l0.current(), load.scales.matrix, load.scales.region);
  }
}

void Engine::CloseFeeds() {
  for (L1Feed* feed : {&l1a_, &l1b_, &l1_scales_[0], &l1_scales_[1]}) feed->Close();
}

// Sends for the next chunk along M or N, where a chunk is all of K.
void Engine::Preload(const Pass& pass, const Tile& tile) {
  const uint32_t preload = pass.job.traits->config.doMTE2Preload;
  if (preload == 0) return;
  const bool along_m = preload == 1;
  const Source& source = along_m ? pass.a : pass.b;
  const uint32_t next = RoundUp((along_m ? tile.row : tile.col) + 1, source.chunk_x);
  if (next >= source.x || source.chunk_k < source.k) return;
  (along_m ? l1a_ : l1b_).Prefetch(source, source.Block(next, 0));
}

void Engine::LoadBias(const Pass& pass, const Tile& tile) {
  const Job& job = pass.job;
  const isa::ElementType type = job.traits->bias.type;
  Do(Chore::kBias, *job.traits);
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

void Engine::BeginTiles(const Pass& pass, std::span<Target> targets, bool accumulate,
                        bool may_continue) {
  const Traits& traits = *pass.job.traits;
  // Fixpipe must come to read every fractal that the product flags, and after its last Mmad.
  const auto is_read_whole = [&](const Target& target) {
    const gemm::Shape padded = PaddedShape(pass.a, pass.b, target.tile);
    return padded.m - target.tile.rows < isa::kFractalRows &&
           padded.n - target.tile.cols < isa::kFractalRows;
  };
  const bool unit_flag = traits.config.enUnitFlag && !traits.config.isEnableChannelSplit &&
                         std::ranges::all_of(targets, is_read_whole) &&
                         (!may_continue || traits.copy_out);
  L0Results::Result& result = results_.Take(pass.job, accumulate, unit_flag);
  const Tile& first = targets.front().tile;
  if (accumulate && (first.rows != result.tile.rows || first.cols != result.tile.cols)) {
    Stop(FaultKind::kParameter, "",
         "enPartialSum: this product is {} x {}, and the earlier {} x {}", first.rows, first.cols,
         result.tile.rows, result.tile.cols);
  }
  isa::Operand at = result.sums.at;
  for (auto& [tile, sums] : targets) {
    sums = {at, PaddedShape(pass.a, pass.b, tile).m, tile.rows, tile.cols, unit_flag};
    at.address += SumBytes(pass.job);
  }
  result.tile = first;
  result.sums = targets.front().sums;
}

void Engine::MultiplyStep(const Pass& pass, const Target& target, uint32_t count, bool accumulate) {
  const Job& job = pass.job;
  const auto& [tile, sums] = target;
  const uint32_t step = StepAfter(job, tile, count);
  if (!job.traits->is_mdl()) {
    Do(Chore::kLookUp, *job.traits);
  } else if (step % StepsPerChunk(job) == 0) {
    Do(Chore::kChunk, *job.traits);
  }
  LoadBlocks(pass, tile, step);
  Product product{.c = sums.at,
                  .a = l0a_.current(),
                  .b = l0b_.current(),
                  .shape = PaddedShape(pass.a, pass.b, tile),
                  .a_transposed = pass.a.fractals.k_major,
                  .from_zero = count == 0 && !accumulate};
  product.shape.k = TermsTaken(pass.a, pass.a.Block(tile.row, step));
  product.from_bias = product.from_zero && job.bias.is_set && tile.first_step == 0;
  if (sums.unit_flag)
    product.unit_flag = count + 1 == tile.steps ? kUnitFlagHandOver : kUnitFlagHold;
  if (product.from_bias) LoadBias(pass, tile);
  fences_.l0_filled.Order();
  Multiply(*job.traits, product);
  const Ticket read = fences_.l0_read.Signal();
  l0a_.ReadUntil(read);
  l0b_.ReadUntil(read);
  if (product.from_bias) bias_table_read_ = read;
}

// Two tiles take turns: after each chunk under SpecialMDL, and after each step as an outer product.
void Engine::MultiplyTiles(const Pass& pass, std::span<const Target> targets, bool accumulate) {
  const Job& job = pass.job;
  const Traits& traits = *job.traits;
  l1_in_use_ = true;
  is_finished_ = false;
  Do(Chore::kTile, traits);
  if (traits.is_mdl()) Do(Chore::kChunking, traits);
  if (job.hf32) {
    AscendC::SetHF32Mode(true);
    AscendC::SetHF32TransMode(job.hf32_ties_away);
  }
  const uint32_t steps = targets.front().tile.steps;
  const uint32_t turn = traits.config.doSpecialMDL ? StepsPerChunk(job) : 1;
  for (uint32_t done = 0; done < steps; done += turn) {
    for (const Target& target : targets) {
      for (uint32_t count = done; count < std::min(done + turn, steps); ++count) {
        MultiplyStep(pass, target, count, accumulate);
      }
    }
    if (!traits.is_mdl()) CloseFeeds();
  }
  if (job.hf32) AscendC::SetHF32Mode(false);
}

void Engine::MultiplyAll(const Job& job, Output output, bool accumulate,
                         const std::function<void()>& after_tile) {
  const Pass pass(job);
  LayOutL1(pass, job.bias.is_set);
  const bool pairs = PairsTiles(job);
  TileWalk walk;
  for (bool more = walk.Next(job); more;) {
    std::array<Target, 2> both{{{walk.tile()}}};
    more = walk.Next(job);
    const bool is_pair = pairs && more && walk.tile().leases == both[0].tile.leases;
    if (is_pair) {
      both[1].tile = walk.tile();
      more = walk.Next(job);
    }
    const std::span targets(both.data(), is_pair ? 2 : 1);
    BeginTiles(pass, targets, accumulate, false);
    MultiplyTiles(pass, targets, accumulate);
    for (const Target& target : targets) {
      Store(job, output, target);
      const uint64_t advance = PlacementOf(job, output, target.tile).advance;
      output.at = output.at + Bytes(job.traits->c.type, advance);
      if (after_tile) after_tile();
    }
    results_.Stored(*results_.Held(job.owner()));
  }
}

void Engine::Finish(const Traits& traits) {
  if (std::exchange(is_finished_, true)) return;
  Do(Chore::kEnd, traits);
  CloseFeeds();
  fences_.l1_read.Order();
  fences_.l0c_read.Order();
}

bool Engine::IsBlocked(const Command& command) const {
  if (!command.multiplies()) return false;
  const std::optional<uint32_t> holder = results_.InTheWay(command.job);
  return holder && *holder % 2 != command.job.sub_block;
}

void Engine::Execute(const Command& command, const std::function<void()>& after_tile) {
  const Job& job = command.job;
  if (BeginsProduct(command)) Do(Chore::kProduct, *job.traits);
  switch (command.verb) {
    case Command::kReserve:
      return LayOutL1(Pass(job), job.bias.is_set);
    case Command::kMultiply: {
      const Pass pass(job);
      LayOutL1(pass, job.bias.is_set);
      Target target{command.tile, {command.output.at}};
      // Only a product of one tile can be continued with enPartialSum.
      const bool alone =
          job.tiling.singleCoreM <= job.tiling.baseM && job.tiling.singleCoreN <= job.tiling.baseN;
      if (command.output.at.memory != Memory::kL0c) {
        BeginTiles(pass, {&target, 1}, command.accumulate, alone);
      }
      return MultiplyTiles(pass, {&target, 1}, command.accumulate);
    }
    case Command::kStore:
      if (job.scaling == Scaling::kPerColumn) LayOutL1(Pass(job), job.bias.is_set);
      return StoreHeld(job, command.output);
    case Command::kAll:
      return MultiplyAll(job, command.output, command.accumulate, after_tile);
    case Command::kBatch:
      return MultiplyBatch(command);
    case Command::kEnd:
      return results_.Drop(job.owner());
  }
}

}  // namespace aicsim::mm
