#include "kernels/asctile/tile_runner.h"

#include <fmt/core.h>

#include <set>

#include "isa/registers.h"
#include "kernels/asctile/cube_ops.h"
#include "kernels/asctile/ub_moves.h"
#include "sim/core_api.h"

namespace aicsim::asctile {
namespace {

using isa::FaultKind;
using isa::Pipe;

// The scalar unit's work for each axis of a transfer: its address, and its clipped size.
constexpr uint64_t kOperationsPerAxis = 4;

bool IsElementwise(Op op) {
  return isa::IsAnyOf(op, Op::kFull, Op::kElementwise, Op::kCompare, Op::kSelect, Op::kCast);
}

Part PartAt(const Shape& start, const Shape& shape) {
  const bool is_matrix = shape.size() == 2;
  return {static_cast<uint32_t>(is_matrix ? start[0] : 0), static_cast<uint32_t>(start.back()),
          static_cast<uint32_t>(is_matrix ? shape[0] : 1), static_cast<uint32_t>(shape.back())};
}

}  // namespace

TileRunner::TileRunner(const CompiledKernel& kernel, Values& values)
    : allocation_(kernel.allocation),
      values_(values),
      core_(core::Target().core),
      fuses_(kernel.options.fuses && !core::Target().has().vector.memory_based()),
      scratch_{allocation_.ub_bytes,
               core::Target().memory_bytes[Index(Memory::kUb)] - allocation_.ub_bytes, Memory::kUb},
      sync_(allocation_.buffers, kernel.options.insert_sync),
      handoffs_(allocation_.buffers, sync_),
      turns_(kernel.program.size()),
      accumulators_(allocation_.buffers.size()),
      declared_(allocation_.buffers.size()) {}

void TileRunner::Run(const Node& node, int64_t slot) {
  if (node.is_view()) return View(node);
  if (!IsElementwise(node.op)) EndFusion();
  core::SpendOperations(kOperationsPerAxis * node.offsets.size());
  if (node.op == Op::kStore) return Store(node);
  if (node.op == Op::kScatter) return MoveIndexed(node, values_.tile(node.in[2]));
  if (node.op == Op::kMatmul) return Matmul(node);
  Tile& result = TakeBuffer(node, slot);
  switch (node.op) {
    case Op::kEmpty:
      return;
    case Op::kAccumulator:
      accumulators_[result.buffer] = {};
      if (!node.in.empty()) accumulators_[result.buffer].bias = values_.tile(node.in[0]);
      return;
    case Op::kLoad:
      Load(node, result);
      break;
    case Op::kGather:
      MoveIndexed(node, result);
      break;
    case Op::kCopy:
      Copy(node, result);
      break;
    default:
      Compute(node, result);
  }
  sync_.Filled(result.buffer, allocation_.rings[node.id].readers);
}

Tile& TileRunner::TakeBuffer(const Node& node, int64_t slot) {
  const Ring& ring = allocation_.rings[node.id];
  const auto is_kept = [&](int buffer) {
    return std::ranges::any_of(
        ring.keepers, [&](const Node* keeper) { return values_.tile(keeper).buffer == buffer; });
  };
  size_t turn = ring.in_turn ? turns_[node.id] : slot;
  while (is_kept(ring.buffers[turn % ring.buffers.size()])) ++turn;
  const int number = ring.buffers[turn % ring.buffers.size()];
  const Buffer& buffer = allocation_.buffers[number];
  turns_[node.id] = (turn + 1) % ring.buffers.size();
  if (!declared_[number] && Owner(buffer.memory) == core_) {
    core::DeclareBuffer(buffer.memory, buffer.address, buffer.bytes, "tile");
    declared_[number] = true;
  }
  return values_.tile(&node) = {
             {buffer.address, buffer.bytes, buffer.memory}, node.type, &node.shape, number};
}

void TileRunner::View(const Node& node) {
  Tile& view = values_.tile(&node) = values_.tile(node.in[0]);
  view.shape = &node.shape;
  view.type = node.type;
  view.transposed ^= node.op == Op::kTranspose;
  view.relu |= node.op == Op::kElementwise;
  if (view.at.memory == Memory::kL0c && !view.products)
    view.products = accumulators_[view.buffer].products;
}

void TileRunner::Load(const Node& node, const Tile& dst) {
  const Region region = values_.Moved(node, node.shape);
  std::optional<uint64_t> pad;
  if (node.in.size() > 1 && region.sizes != node.shape) {
    pad = values_.scalar(node.in[1]).bits();
    sync_.Before(Pipe::kVector, {{dst.buffer, true}});
    Fill(dst, values_.scalar(node.in[1]));
  }
  sync_.Before(Pipe::kMte2, {{dst.buffer, true}});
  dst.at.memory == Memory::kUb ? LoadUb(dst, region, pad) : LoadL1(dst, region);
}

void TileRunner::Store(const Node& node) {
  const Tile& src = values_.tile(node.in[1]);
  const Region region = values_.Moved(node, *src.shape);
  if (region.empty()) return;
  RequireSums(src);
  sync_.Before(*node.pipe(), {{src.buffer}});
  src.at.memory == Memory::kUb ? StoreUb(region, src, node.function) : StoreL0c(region, src);
}

void TileRunner::MoveIndexed(const Node& node, const Tile& tile) {
  const bool gathers = node.op == Op::kGather;
  const Tile& indices = values_.tile(node.in[1]);
  const int64_t count = std::min<int64_t>(values_.integer(node.limits[0]), indices.count());
  Shape picked;
  while (std::ssize(picked) < count) picked.push_back(ReadElement(indices, picked.size()).integer);
  std::optional<uint64_t> pad;
  if (gathers) {
    pad = values_.scalar(node.in[2]).bits();
    sync_.Before(Pipe::kVector, {{tile.buffer, true}});
    Fill(tile, values_.scalar(node.in[2]));
  }
  sync_.Before(*node.pipe(), {{tile.buffer, gathers}});
  const Shape shape(tile.shape->begin() + 1, tile.shape->end());
  const size_t axis = node.offsets.size() - 1;
  Shape offsets = values_.integers(node.offsets);
  offsets.resize(node.in[0]->in.size() - 1);
  const int64_t size = values_.integer(node.in[0]->in[axis + 1]);
  Tile slice{tile.at, tile.type, &shape};
  std::set<int64_t> in_flight;
  for (const int64_t index : picked) {
    core::SpendOperations(kOperationsPerAxis);
    offsets[axis] = values_.integer(node.offsets[axis]) + index;
    if (offsets[axis] >= 0 && offsets[axis] < size) {
      const Region region = values_.Clip(*node.in[0], offsets, shape);
      // Of two stores to one place, the later wins.
      if (!gathers && !in_flight.insert(index).second) {
        core::Barrier(Pipe::kMte3);
        in_flight = {index};
      }
      gathers ? LoadUb(slice, region, pad) : StoreUb(region, slice);
    } else if (!node.flag) {
      throw KernelFault(FaultKind::kOutOfBounds,
                        fmt::format("an index leads to {} on an axis of size {}, and check_bounds "
                                    "is off",
                                    offsets[axis], size));
    }
    slice.at = slice.at + Bytes(tile.type, slice.count());
  }
}

void TileRunner::Copy(const Node& node, Tile& dst) {
  if (node.is_handoff()) return HandOver(node, dst);
  const Tile& src = values_.tile(node.in[0]);
  const Shape start = values_.SliceStart(node, node.shape);
  if (node.in.size() > 1) return CopyScaled(node, dst, PartAt(start, node.shape));
  RequireSums(src);
  sync_.Before(*node.pipe(), {{src.buffer}, {dst.buffer, true}});
  if (src.at.memory == Memory::kUb) return Slice(dst, src, start, scratch_);
  if (src.at.memory == Memory::kL0c) return CopyFromL0c(dst, src, PartAt(start, node.shape), 0);
  CopyFromL1(dst, src, PartAt(start, node.shape));
  dst.transposed = src.transposed;
}

void TileRunner::CopyScaled(const Node& node, Tile& dst, const Part& part) {
  const Tile& src = values_.tile(node.in[0]);
  const Tile& scales = values_.tile(node.in[1]);
  const int64_t k = dst.at.memory == Memory::kL0a ? part.columns : part.rows;
  const Shape first = values_.SliceStart(*node.in[1], node.limits, ScaleShape(dst.count() / k, k));
  sync_.Before(*node.pipe(), {{src.buffer}, {scales.buffer}, {dst.buffer, true}});
  CopyScaledFromL1(dst, src, part, scales, first);
  dst.transposed = src.transposed;
  dst.scaled = true;
}

void TileRunner::HandOver(const Node& node, const Tile& dst) {
  const bool to_ub = dst.at.memory == Memory::kUb;
  if (Owner(dst.at.memory) == core_) {
    const std::vector<Pipe>& readers = allocation_.rings[node.id].readers;
    const Pipe usual = to_ub ? Pipe::kVector : Pipe::kMte1;
    return handoffs_.Receive(node, dst.buffer, readers.empty() ? usual : readers.front());
  }
  const Tile& src = values_.tile(node.in[0]);
  RequireSums(src);
  const bool by_rows = node.distribution == Distribution::kRows;
  const bool by_columns = node.distribution == Distribution::kColumns;
  Shape taken = node.shape;
  if (by_rows || by_columns) {
    int64_t& size = taken[by_rows ? 0 : 1];
    size = to_ub ? size * 2 : size / 2;
  }
  const Part whole = PartAt(values_.SliceStart(node, taken), taken);
  handoffs_.Send(node, src.buffer, dst.buffer, [&](int vector_core) {
    const Part in_ub = to_ub ? Part{0, 0, dst.rows(), dst.columns()} : whole;
    const uint32_t row = by_rows ? vector_core * in_ub.rows : 0;
    const uint32_t column = by_columns ? vector_core * in_ub.columns : 0;
    if (!to_ub) return CopyUbToL1(dst, row, column, src, whole);
    CopyFromL0c(dst, src, {whole.row + row, whole.column + column, in_ub.rows, in_ub.columns},
                vector_core);
  });
}

void TileRunner::Matmul(const Node& node) {
  const Tile& c = values_.tile(node.in[0]);
  const Tile& a = values_.tile(node.in[1]);
  const Tile& b = values_.tile(node.in[2]);
  if (c.products) {
    throw KernelFault(FaultKind::kUnsupported,
                      "matmul_acc needs the accumulator itself, not a cast or relu of it");
  }
  Accumulator& accumulator = accumulators_[c.buffer];
  const bool first = accumulator.products++ == 0;
  const Tile* bias = first && accumulator.bias ? &*accumulator.bias : nullptr;
  uses_ = {{a.buffer}, {b.buffer}, {c.buffer, true}};
  if (bias != nullptr) uses_.push_back({bias->buffer});
  sync_.Before(Pipe::kCube, uses_);
  Multiply(c, a, b, first, bias, node.flag);
}

void TileRunner::Compute(const Node& node, const Tile& dst) {
  inputs_.clear();
  uses_.clear();
  for (const Node* input : node.in) {
    const bool is_result = node.op == Op::kNormalize && inputs_.size() > 3;
    inputs_.push_back({input->is_tile() ? &values_.tile(input) : nullptr, values_.scalar(input)});
    if (input->is_tile()) uses_.push_back({values_.tile(input).buffer, is_result});
  }
  uses_.push_back({dst.buffer, true});
  sync_.Before(Pipe::kVector, uses_);
  const bool fuses = fuses_ && IsElementwise(node.op);
  if (fuses) core::WriteRegisters().vector.loop = loop_;
  asctile::Compute(node, dst, inputs_, scratch_);
  if (fuses) core::WriteRegisters().vector.loop = 0;
}

// In both cases the chip would give something other than what the source says.
void TileRunner::RequireSums(const Tile& tile) const {
  if (tile.at.memory != Memory::kL0c) return;
  const int64_t products = accumulators_[tile.buffer].products;
  if (products == 0) {
    throw KernelFault(FaultKind::kUninitialized,
                      "no matmul has written this accumulator; zeros_acc does not clear L0C, it "
                      "makes the first matmul_acc overwrite it");
  }
  if (tile.products.value_or(products) != products) {
    throw KernelFault(FaultKind::kUnsupported,
                      "the accumulator has changed since this cast or relu of it, which happens "
                      "only on the way out of L0C");
  }
}

void TileRunner::EndLifetimes(const Node& node) {
  for (const Node* producer : allocation_.ends[node.id]) {
    const int buffer = values_.tile(producer).buffer;
    if (buffer < 0 || Owner(*producer->location) != core_) continue;
    producer->is_handoff() ? handoffs_.Free(buffer) : sync_.Emptied(buffer, *producer->pipe());
  }
}

Scalar TileRunner::ReadElement(const Tile& tile, uint32_t index) {
  sync_.Before(Pipe::kScalar, {{tile.buffer}});
  uint64_t bits = 0;
  core::Load(tile.at + Bytes(tile.type, index), &bits, Bytes(tile.type), core::Route::kPointer);
  return Scalar::FromBits(tile.type, bits);
}

void TileRunner::Drain() {
  sync_.Unlock();
  core::BarrierAll();
}

void TileRunner::Finish() {
  handoffs_.Finish();
  sync_.Finish();
}

}  // namespace aicsim::asctile
