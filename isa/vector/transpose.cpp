#include "isa/vector/transpose.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "isa/arithmetic.h"
#include "isa/shadow.h"
#include "isa/vector/element_size.h"

namespace aicsim::isa::vector {
namespace {

constexpr uint32_t kBlocks = TransDataTo5Hd::kBlocks;
constexpr TypeSet kUpTo32Bits = types::k16And32 | types::kInts8;

// Interleaving the two halves of a tile moves each index bit up by one place. Four rounds thus
// move the row's four bits to the bottom, which is the transpose; compilers vectorise each round.
template <class T, size_t kCount>
void TransposeTile(T (&tile)[kCount]) {
  T other[kCount];
  const auto interleave = [](const T* __restrict from, T* __restrict to) {
    for (size_t i = 0; i < kCount / 2; ++i) {
      to[2 * i] = from[i];
      to[2 * i + 1] = from[kCount / 2 + i];
    }
  };
  for (int round = 0; round < 2; ++round) {
    interleave(tile, other);
    interleave(other, tile);
  }
}

// One side of a TransDataTo5HD.
struct BlockList {
  const uint32_t* addresses;
  uint64_t stride;
  uint64_t start;
  uint32_t bytes;

  BlockList(const TransDataTo5Hd& op, const uint32_t* list, uint32_t repeat_stride, bool high_half)
      : addresses(list),
        stride(uint64_t{repeat_stride} * kBlockBytes),
        bytes(Bits(op.type) == 8 ? kBlockBytes / 2 : kBlockBytes) {
    // A single repeat starts one stride on, as on the chip.
    start = (op.repeat_times == 1 ? stride : 0) + (high_half ? kBlockBytes - bytes : 0);
  }

  Operand At(uint32_t block) const {
    return {.address = addresses[block] + start, .memory = Memory::kUb};
  }

  // One access for each series of evenly spaced blocks.
  void Touch(Description& description, AccessKind kind, const char* name, uint32_t repeats) const {
    for (uint32_t block = 0; block < kBlocks; ++block)
      RequireOperand(description, name, {.address = addresses[block], .memory = Memory::kUb});
    for (uint32_t first = 0, end = 1; first < kBlocks; first = end++) {
      const uint32_t step = end < kBlocks ? addresses[end] - addresses[first] : 0;
      while (end < kBlocks && addresses[end] > addresses[end - 1] &&
             addresses[end] - addresses[end - 1] == step)
        ++end;
      const uint32_t count = end - first;
      const uint64_t spacing = count == 1 ? 0 : step;
      description.Touch(kind, name, At(first),
                        stride < spacing ? Simplified({bytes, repeats, stride, count, spacing})
                                         : Simplified({bytes, count, spacing, repeats, stride}));
    }
  }
};

// Within a repeat the lists may share blocks, since it reads them all first.
void RequireNoRereading(const Description& description, const BlockList& to, const BlockList& from,
                        uint32_t repeats) {
  const auto reach = [&](const BlockList& list) {
    const auto [low, high] = std::minmax_element(list.addresses, list.addresses + kBlocks);
    return ByteRange{*low + list.start,
                     *high + list.start + (repeats - 1) * list.stride + list.bytes};
  };
  const ByteRange shared = Intersect(Intersect(reach(to), reach(from)),
                                     {0, description.target().memory_bytes[Index(Memory::kUb)]});
  if (repeats == 1 || shared.empty()) return;
  // Two flags for each block, since bytes move in half blocks.
  std::vector<bool> written((shared.end - shared.begin) / (kBlockBytes / 2));
  const auto for_each_shared = [&](const BlockList& list, uint32_t repeat, auto visit) {
    for (uint32_t block = 0; block < kBlocks; ++block) {
      const uint64_t address = list.At(block).address + repeat * list.stride;
      if (address >= shared.begin && address < shared.end)
        visit((address - shared.begin) / (kBlockBytes / 2));
    }
  };
  for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
    for_each_shared(from, repeat, [&](size_t half) {
      if (!written[half]) return;
      description.Fail(
          FaultKind::kParameter,
          fmt::format(
              "srcList overlaps dstList, so that repeat {} reads what an earlier repeat writes",
              repeat));
    });
    for_each_shared(to, repeat, [&](size_t half) { written[half] = true; });
  }
}

}  // namespace

void Transpose::Describe(Description& description) const {
  Begin(description, name);
  const TypeSet allowed =
      is_single_tile ? types::kInts16 | TypeSet{ElementType::kF16} : kUpTo32Bits;
  RequireType(description, type, {allowed, allowed});
  const uint64_t elements = uint64_t{batches} * rows * columns;
  if (elements == 0) return;
  RequireOperand(description, "dst", dst);
  RequireOperand(description, "src", src);
  description.Write("dst", dst, {Bytes(type, elements)});
  description.Read("src", src, {Bytes(type, elements)});
  if (!is_single_tile || dst.address != src.address)
    RequireApart(description, description.accesses[0], description.accesses[1]);
  // Any other shape takes two passes of TransDataTo5HD, through the temporary buffer.
  const uint64_t tiles = CeilDiv(Bytes(type, elements), kBlocks * kBlockBytes);
  description.work = is_single_tile ? VectorWork{VectorOp::kTranspose, type, 1, elements}
                                    : VectorWork{VectorOp::kTransDataTo5Hd, type,
                                                 static_cast<uint32_t>(2 * tiles), 2 * elements};
}

void Transpose::Execute(const Memories& memories) const {
  if (is_single_tile) {
    uint16_t tile[kBlocks * kBlocks];
    std::memcpy(tile, memories.At(src), sizeof(tile));
    TransposeTile(tile);
    std::memcpy(memories.At(dst), tile, sizeof(tile));
    return;
  }
  WithElementSize(type, [&]<class T>(T) {
    T* to = memories.At<T>(dst);
    const T* from = memories.At<T>(src);
    for (size_t batch = 0; batch < batches; ++batch, from += size_t{rows} * columns) {
      for (size_t column = 0; column < columns; ++column)
        for (size_t row = 0; row < rows; ++row) *to++ = from[row * columns + column];
    }
  });
}

void Transpose::Follow(const Shadow& shadow) const { Execute(shadow.bits); }

void TransDataTo5Hd::Describe(Description& description) const {
  Begin(description, name);
  RequireType(description, type, {kUpTo32Bits, kUpTo32Bits});
  description.RequireRange("repeatTimes", repeat_times, 0, kMaxRepeats);
  if (repeat_times == 0) return;
  const BlockList to(*this, dst, dst_repeat_stride, dst_high_half);
  const BlockList from(*this, src, src_repeat_stride, src_high_half);
  to.Touch(description, AccessKind::kWrite, "dstList", repeat_times);
  from.Touch(description, AccessKind::kRead, "srcList", repeat_times);
  RequireNoRereading(description, to, from, repeat_times);
  const uint64_t elements = uint64_t{repeat_times} * kBlocks * from.bytes / Bytes(type);
  description.work = VectorWork{VectorOp::kTransDataTo5Hd, type, repeat_times, elements};
}

void TransDataTo5Hd::Execute(const Memories& memories) const {
  const BlockList to(*this, dst, dst_repeat_stride, dst_high_half);
  const BlockList from(*this, src, src_repeat_stride, src_high_half);
  WithElementSize(type, [&]<class T>(T) {
    constexpr size_t kColumns = std::min<size_t>(kBlocks, kBlockBytes / sizeof(T));
    std::byte* ub = memories.At({.memory = Memory::kUb});
    for (uint32_t repeat = 0; repeat < repeat_times; ++repeat) {
      const std::byte* source = ub + from.start + repeat * from.stride;
      std::byte* target = ub + to.start + repeat * to.stride;
      T tile[kBlocks * kColumns];
      for (uint32_t i = 0; i < kBlocks; ++i)
        std::memcpy(tile + i * kColumns, source + src[i], kColumns * sizeof(T));
      TransposeTile(tile);
      for (uint32_t i = 0; i < kBlocks; ++i)
        std::memcpy(target + dst[i], tile + i * kColumns, kColumns * sizeof(T));
    }
  });
}

void TransDataTo5Hd::Follow(const Shadow& shadow) const { Execute(shadow.bits); }

}  // namespace aicsim::isa::vector
