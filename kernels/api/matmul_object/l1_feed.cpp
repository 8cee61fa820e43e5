#include "kernels/api/matmul_object/l1_feed.h"

#include <algorithm>
#include <span>

#include "kernels/api/matmul_object/chores.h"
#include "kernels/api/matmul_object/tensors.h"

namespace aicsim::mm {
namespace {

constexpr uint32_t kIndicesPerByte = 4;
constexpr uint32_t kTurnTakingSlots = 2;

// By its byte of mxTypePara, which a tiling may leave zero.
uint32_t ScaleFactor(const TCubeTiling& t, uint32_t byte) {
  constexpr int32_t kMask = 0x7f;
  return std::max(t.mxTypePara >> (8 * byte) & kMask, 1);
}

}  // namespace

Source::Source(const Job& of, Side which, Part what)
    : job(of),
      side(which),
      part(what),
      type(of.kind(which).type),
      at(what == kScales ? of.scales[isa::Index(which)].at : of.input(which).at),
      layout(what == kScales ? ScaleLayoutOf(of, which).pairs : LayoutOf(of, which)),
      fractals(FractalsOf(of, which)),
      sparse(what == kElements && which == Side::kB && of.traits->sparse) {
  const TCubeTiling& t = job.tiling;
  const bool is_a = side == Side::kA;
  product = uint64_t{job.owner() + 1} << 32 | job.pass;
  x = is_a ? t.singleCoreM : t.singleCoreN;
  k = t.singleCoreK / (sparse ? 2 : 1);
  base_x = is_a ? t.baseM : t.baseN;
  base_k = t.baseK / (sparse ? 2 : 1);
  const uint32_t step_x = is_a ? t.stepM : t.stepN;
  const uint32_t step_k = is_a ? t.stepKa : t.stepKb;
  const uint32_t depth = is_a ? t.depthA1 : t.depthB1;

  uint64_t blocks_x = 1;
  uint64_t blocks_k = 1;
  const MatrixKind& kind = job.kind(side);
  if (part == kScales ? !kind.scales.exist || kind.scales.memory == isa::Memory::kL1
                      : kind.memory == isa::Memory::kL1) {
    slots = 0;
  } else if (const uint32_t matrices = job.input(side).matrices; matrices != 0) {
    blocks_x = CeilDiv(x, base_x);
    blocks_k = CeilDiv(k, base_k);
    slots = pinned = matrices;
  } else if (!job.traits->is_mdl()) {
    PlanNorm(step_x, depth);
  } else if (is_a && job.traits->policy == Policy::kNBuffer33) {
    blocks_k = step_k;
    slots = pinned = pinned_lines = step_x;
  } else {
    blocks_x = step_x;
    blocks_k = step_k;
    slots = depth / step_x / step_k % 2 == 0 ? kTurnTakingSlots : 1;
    if (part == kScales) {
      blocks_x = std::min<uint64_t>(blocks_x * ScaleFactor(t, 2 + isa::Index(side)),
                                    CeilDiv(std::max(x, 1U), base_x));
      blocks_k = std::min<uint64_t>(blocks_k * ScaleFactor(t, isa::Index(side)),
                                    CeilDiv(std::max(k, 1U), base_k));
      if (blocks_x * base_x >= x && blocks_k * base_k >= k) slots = 1;
    }
  }
  // No L1 holds a chunk of this side, so the request for space fails before anything overflows.
  constexpr uint64_t kFar = 1 << 24;
  chunk_x = std::min(kFar, base_x * blocks_x);
  chunk_k = std::min(kFar, base_k * blocks_k);
  data_bytes = part == kScales                 ? fractals.ScaleBytes(chunk_x, chunk_k)
               : job.input(side).matrices != 0 ? fractals.Bytes(x, k)
                                               : fractals.Bytes(chunk_x, chunk_k);
  slot_bytes = data_bytes + (sparse ? data_bytes / kIndicesPerByte : 0);
}

void Source::PlanNorm(uint32_t step_x, uint32_t depth) {
  slots = pinned = depth;
  if (job.traits->config.doIBShareNorm && job.kind(side).shared) {
    // It is known by its address alone, to both vector cores and from one product to the next.
    product = uint64_t{2 * job.object + 1} << 32 | (job.input(side).is_local ? job.pass : 0);
    pinned_lines = CeilDiv(x, base_x);
    banks = job.traits->config.enableDoubleCache ? 2 : 1;
    slots = pinned = banks * depth;
    return;
  }
  is_leased = true;
  if (IsMFirst(job) != (side == Side::kA)) pinned_lines = step_x;
  const uint64_t steps = CeilDiv(k, base_k);
  if (depth < step_x * steps || (steps == 1 && depth == kTurnTakingSlots)) {
    pinned = depth - std::min(depth, kTurnTakingSlots);
  }
}

std::optional<uint32_t> Source::PinnedSlot(const Region& chunk) const {
  const uint64_t line = job.input(side).matrix + chunk.x_begin / chunk_x % pinned_lines;
  const uint64_t index = line * CeilDiv(k, chunk_k) + chunk.k_begin / chunk_k;
  if (index >= pinned) return std::nullopt;
  return index;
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

// Frees these slots for MTE2, whether or not MTE1 came to read what they hold.
void L1Feed::Evict(uint32_t begin, uint32_t end) {
  for (Slot& slot : std::span(slots_).subspan(begin, end - begin)) {
    fences_.l1_filled.Await(slot.filled);
    slot = {};
  }
  fences_.l1_read.Order();
}

uint32_t L1Feed::Victim(const Source& source, const Region& chunk) {
  if (const std::optional<uint32_t> slot = source.PinnedSlot(chunk)) {
    const uint32_t size = source.pinned / source.banks;
    if (source.banks == 1) {
      bank_ = 0;
    } else if (slots_[bank_ * size].content.matrix != source.at.address) {
      bank_ = 1 - bank_;
    }
    const uint32_t first = bank_ * size;
    if (slots_[first + *slot].content != Content{}) Evict(first, first + size);
    return first + *slot;
  }
  const auto after = [&](uint32_t slot) {
    return slot + 1 >= slots_.size() || slot + 1 < source.pinned ? source.pinned : slot + 1;
  };
  last_loaded_ = after(last_loaded_);
  if (last_loaded_ == open_) last_loaded_ = after(last_loaded_);
  if (slots_[last_loaded_].content != Content{}) Evict(last_loaded_, last_loaded_ + 1);
  return last_loaded_;
}

L1Matrix L1Feed::MatrixIn(uint32_t slot, const Source& source, const Region& chunk) const {
  const Fractals& fractals = source.fractals;
  const isa::Operand at{.address = address_ + slot * slot_bytes_,
                        .extent = static_cast<uint32_t>(slot_bytes_),
                        .memory = isa::Memory::kL1};
  if (source.part == Source::kScales) return {at, CeilDiv(chunk.k, isa::kTermsPerScaleFractal)};
  return {
      at,
      fractals.k_major ? RoundUp(chunk.k, fractals.k_unit()) : RoundUp(chunk.x, fractals.x_unit()),
      fractals.k_major, source.sparse ? at + source.data_bytes : isa::Operand()};
}

uint32_t L1Feed::Load(const Source& source, const Content& content) {
  const Job& job = source.job;
  const Region& chunk = content.region;
  Do(Chore::kCopy, *job.traits);
  const uint32_t slot = Victim(source, chunk);
  const L1Matrix matrix = MatrixIn(slot, source, chunk);
  fences_.l1_read.Await(slots_[slot].read);
  const bool is_a = source.side == Side::kA;
  if (source.part == Source::kScales) {
    LoadL1Scales(matrix, source.at, ScaleLayoutOf(job, source.side), chunk);
  } else if (const CopyInCallback callback = is_a ? job.traits->copy_a : job.traits->copy_b) {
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
    if (source.fractals.scaled) ZeroLastTerms(matrix, source.fractals, chunk);
  }
  if (source.sparse) {
    const auto strips = gemm::Layout::Nz(job.tiling.N, source.fractals.c0());
    LoadSparseIndex(
        matrix, job.sparse_index.at + strips.Offset(chunk.x_begin, chunk.k_begin) / kIndicesPerByte,
        strips.pitch, chunk.k);
  }
  slots_[slot].content = content;
  slots_[slot].filled = fences_.l1_filled.Signal();
  return slot;
}

L1Feed::Window L1Feed::Open(const Source& source, const Region& block, uint32_t lease) {
  // No line of scales is needed for the sums that are never stored.
  const uint32_t padded_x =
      source.part == Source::kScales ? block.x : RoundUp(block.x, source.fractals.x_unit());
  if (source.slots == 0) {
    return {{source.at, static_cast<uint32_t>(source.layout.pitch), source.fractals.k_major},
            {block.x_begin, block.k_begin, padded_x, block.k},
            0};
  }
  const Region chunk = source.ChunkOf(block);
  Content content = source.ContentOf(chunk);
  content.lease = source.is_leased ? lease : 0;
  uint32_t slot = Find(content);
  if (slot != open_) Close();
  if (slot == kNone) slot = Load(source, content);
  if (slot >= source.pinned) open_ = slot;
  return {MatrixIn(slot, source, chunk),
          {block.x_begin - chunk.x_begin, block.k_begin - chunk.k_begin, padded_x, block.k},
          slots_[slot].filled};
}

void L1Feed::Close() {
  if (open_ == kNone) return;
  slots_[open_] = {.read = fences_.l1_read.Signal()};
  open_ = kNone;
}

void L1Feed::Prefetch(const Source& source, const Region& block) {
  const Content content = source.ContentOf(source.ChunkOf(block));
  const bool has_room = source.PinnedSlot(content.region) || source.slots == kTurnTakingSlots;
  if (has_room && Find(content) == kNone) Load(source, content);
}

}  // namespace aicsim::mm
