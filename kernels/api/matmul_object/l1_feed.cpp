#include "kernels/api/matmul_object/l1_feed.h"

#include <algorithm>

#include "kernels/api/matmul_object/tensors.h"

namespace aicsim::mm {
namespace {

constexpr uint32_t kIndicesPerByte = 4;
constexpr uint32_t kTurnTakingSlots = 2;

}  // namespace

Source::Source(const Job& of, Side which)
    : job(of),
      side(which),
      type(of.kind(which).type),
      at(of.input(which).at),
      layout(LayoutOf(of, which)),
      fractals(FractalsOf(of, which)),
      sparse(which == Side::kB && of.traits->sparse) {
  const TCubeTiling& t = job.tiling;
  const bool is_a = side == Side::kA;
  // The two vector cores' products are the same one to an operand that they share.
  const uint32_t owner = job.kind(side).shared ? 2 * job.object : job.owner();
  product = uint64_t{owner + 1} << 32 | job.pass;
  x = is_a ? t.singleCoreM : t.singleCoreN;
  k = t.singleCoreK / (sparse ? 2 : 1);
  base_x = is_a ? t.baseM : t.baseN;
  base_k = t.baseK / (sparse ? 2 : 1);
  step_x = is_a ? t.stepM : t.stepN;
  const uint32_t step_k = is_a ? t.stepKa : t.stepKb;
  const uint32_t depth = is_a ? t.depthA1 : t.depthB1;

  const bool is_mdl = job.traits->is_mdl();
  // No L1 holds a chunk of this side, so the request for space fails before anything overflows.
  constexpr uint64_t kFar = 1 << 24;
  chunk_x = std::min(kFar, uint64_t{base_x} * (is_mdl ? step_x : 1));
  chunk_k = std::min(kFar, uint64_t{base_k} * (is_mdl ? step_k : 1));
  data_bytes = fractals.Bytes(chunk_x, chunk_k);
  slot_bytes = data_bytes + (sparse ? data_bytes / kIndicesPerByte : 0);
  slots = is_mdl ? depth / step_x / step_k : depth;
  if (job.kind(side).memory == isa::Memory::kL1) slots = 0;
  if (!is_mdl && slots > kTurnTakingSlots && uint64_t{step_x} * CeilDiv(k, base_k) > slots) {
    pinned = slots - kTurnTakingSlots;
  }
}

Region Source::Block(uint32_t x_begin, uint32_t step) const {
  const uint32_t k_begin = step * base_k;
  return {x_begin, k_begin, std::min(base_x, x - x_begin), std::min(base_k, k - k_begin)};
}

Region Source::ChunkOf(const Region& block) const {
  const uint32_t x_begin = block.x_begin - block.x_begin % chunk_x;
  const uint32_t k_begin = block.k_begin - block.k_begin % chunk_k;
  return {x_begin, k_begin, std::min(chunk_x, x - x_begin), std::min(chunk_k, k - k_begin)};
}

bool L1Feed::IsLaidOut(const Source& source, uint32_t address) const {
  return address == address_ && source.slots == slots_.size() && source.slot_bytes == slot_bytes_;
}

void L1Feed::LayOut(const Source& source, uint32_t address) {
  slots_.assign(source.slots, {});
  address_ = address;
  slot_bytes_ = source.slot_bytes;
  open_ = last_loaded_ = kNone;
}

uint32_t L1Feed::Find(const Content& content) const {
  if (open_ != kNone && slots_[open_].content == content) return open_;
  const auto found = std::ranges::find(slots_, content, &Slot::content);
  return found == slots_.end() ? kNone : found - slots_.begin();
}

uint32_t L1Feed::Victim(const Source& source, const Region& chunk) {
  if (source.pinned != 0) {
    const uint64_t index =
        uint64_t{chunk.x_begin / source.base_x % source.step_x} * CeilDiv(source.k, source.base_k) +
        chunk.k_begin / source.base_k;
    if (index < source.pinned) return index;
  }
  const auto after = [&](uint32_t slot) {
    return slot + 1 >= slots_.size() || slot + 1 < source.pinned ? source.pinned : slot + 1;
  };
  last_loaded_ = after(last_loaded_);
  if (last_loaded_ == open_) last_loaded_ = after(last_loaded_);
  return last_loaded_;
}

L1Matrix L1Feed::MatrixIn(uint32_t slot, const Source& source, const Region& chunk) const {
  const Fractals& fractals = source.fractals;
  const isa::Operand at{.address = address_ + slot * slot_bytes_,
                        .extent = static_cast<uint32_t>(slot_bytes_),
                        .memory = isa::Memory::kL1};
  return {
      at,
      fractals.k_major ? RoundUp(chunk.k, fractals.k_unit()) : RoundUp(chunk.x, fractals.x_unit()),
      fractals.k_major, source.sparse ? at + source.data_bytes : isa::Operand()};
}

void L1Feed::Load(uint32_t slot, const Source& source, const Region& chunk) {
  const Job& job = source.job;
  const L1Matrix matrix = MatrixIn(slot, source, chunk);
  fences_.l1_read.Await(slots_[slot].read);
  const bool is_a = source.side == Side::kA;
  if (const CopyInCallback callback = is_a ? job.traits->copy_a : job.traits->copy_b) {
    const auto call = [&](uint32_t row, uint32_t col, uint32_t rows, uint32_t cols) {
      callback(LocalOf<int8_t>(matrix.at), reinterpret_cast<const void*>(source.at.address),
               static_cast<int>(row), static_cast<int>(col), static_cast<int>(rows),
               static_cast<int>(cols), job.user_info, job.user_data);
    };
    const uint32_t x_index = chunk.x_begin / source.chunk_x;
    const uint32_t k_index = chunk.k_begin / source.chunk_k;
    is_a ? call(x_index, k_index, chunk.x, chunk.k) : call(k_index, x_index, chunk.k, chunk.x);
  } else {
    const auto copy = [&](uint32_t row, uint32_t col, uint32_t rows, uint32_t cols) {
      LoadL1(source.type, matrix, source.at + Bytes(source.type, source.layout.Offset(row, col)),
             source.layout, rows, cols);
    };
    matrix.k_major ? copy(chunk.k_begin, chunk.x_begin, chunk.k, chunk.x)
                   : copy(chunk.x_begin, chunk.k_begin, chunk.x, chunk.k);
  }
  if (source.sparse) {
    const auto strips = gemm::Layout::Nz(job.tiling.N, source.fractals.c0());
    LoadSparseIndex(
        matrix, job.sparse_index.at + strips.Offset(chunk.x_begin, chunk.k_begin) / kIndicesPerByte,
        strips.pitch, chunk.k);
  }
  slots_[slot].content = source.ContentOf(chunk);
  slots_[slot].filled = fences_.l1_filled.Signal();
}

L1Feed::Window L1Feed::Open(const Source& source, const Region& block) {
  const uint32_t padded_x = RoundUp(block.x, source.fractals.x_unit());
  if (source.slots == 0) {
    return {{source.at, static_cast<uint32_t>(source.layout.pitch), source.fractals.k_major},
            {block.x_begin, block.k_begin, padded_x, block.k},
            0};
  }
  const Region chunk = source.ChunkOf(block);
  uint32_t slot = Find(source.ContentOf(chunk));
  if (slot != open_ && open_ != kNone) slots_[open_].read = fences_.l1_read.Signal();
  if (slot == kNone) {
    slot = Victim(source, chunk);
    Load(slot, source, chunk);
  }
  open_ = slot;
  return {MatrixIn(slot, source, chunk),
          {block.x_begin - chunk.x_begin, block.k_begin - chunk.k_begin, padded_x, block.k},
          slots_[slot].filled};
}

void L1Feed::Prefetch(const Source& source, const Region& block) {
  const Region chunk = source.ChunkOf(block);
  if (slots_.size() < kTurnTakingSlots || Find(source.ContentOf(chunk)) != kNone) return;
  Load(Victim(source, chunk), source, chunk);
}

}  // namespace aicsim::mm
