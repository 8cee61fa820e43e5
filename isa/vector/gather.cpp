#include "isa/vector/gather.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "isa/arithmetic.h"
#include "isa/errors.h"
#include "isa/places.h"
#include "isa/shadow.h"
#include "isa/vector/element_size.h"
#include "isa/vector/modes.h"
#include "isa/workroom.h"

namespace aicsim::isa::vector {
namespace {

constexpr SupportedTypes kMovable = {types::k16And32, types::kAll};

uint64_t UbBytesFrom(const Target& target, const Operand& at) {
  const uint64_t size = EndOfMemory(target, at);
  return size - std::min(size, at.address);
}

const char* NameOf(const Gather& op) {
  if (op.name != nullptr) return op.name;
  return op.form == Gather::Form::kElements ? "Gather"
         : op.form == Gather::Form::kBlocks ? "Gatherb"
                                            : "Scatter";
}

// The stream and the schedule of a Gather, in the units that one offset names.
struct Moves {
  Stream stream;
  Stream offsets;
  Schedule schedule;

  Moves(const Gather& op, const Schedule& elements) : stream(op.stream), schedule(elements) {
    if (op.form == Gather::Form::kBlocks) {
      stream.bits = kBlockBytes * 8;
      schedule = {op.repeats, kRepeatBlocks};
    }
    offsets = Stream::Packed(op.offsets, 32, schedule.lanes);
  }
};

[[noreturn]] void FailOffset(const Gather& op, uint64_t number, uint32_t offset, uint64_t unit) {
  const bool aligned = offset % unit == 0;
  throw KernelFault(aligned ? FaultKind::kOutOfBounds : FaultKind::kMisaligned,
                    fmt::format("{}: offset {} is {} bytes, which {}", NameOf(op), number, offset,
                                aligned ? "leads outside the UB, or past what an offset can reach"
                                        : fmt::format("is not a multiple of {}", unit)));
}

void WarnInPlace(Description& description) {
  description.Warn(FaultKind::kParameter,
                   "dst overlaps src, which the manual forbids; it works only since a repeat reads "
                   "before it writes");
}

[[noreturn]] void FailOverwritten(const char* name, uint64_t repeat) {
  throw KernelFault(FaultKind::kParameter,
                    fmt::format("{}: dst overlaps src, so that repeat {} reads what the call has "
                                "changed; the chip may give it the old or the new value",
                                name, repeat));
}

// Whether some offset leads into the stream.
bool IsInPlace(const Gather& op, const Moves& moves, const Memories& memories) {
  if (moves.schedule.repeats() == 0) return false;
  const uint32_t last = moves.schedule.repeats() - 1;
  const ByteRange shared = Intersect(Span(moves.stream, moves.schedule, 0, last),
                                     {op.table.address, op.table.address + op.table.extent});
  if (shared.empty()) return false;
  const auto first = static_cast<uint32_t>(shared.begin - op.table.address);
  const auto bytes = static_cast<uint32_t>(shared.end - shared.begin);
  const uint32_t* offsets = memories.At<uint32_t>(op.offsets);
  const size_t count = size_t{last} * moves.schedule.lanes + moves.schedule.MaskOf(last).end;
  uint32_t hits = 0;
  for (size_t i = 0; i < count; ++i) hits |= offsets[i] - first < bytes ? 1 : 0;
  return hits != 0;
}

// `before` is the UB as the instruction found it.
void RequireUnchangedSources(const Gather& op, const Moves& moves, uint32_t repeat,
                             const Memories& memories, const std::vector<std::byte>& before) {
  const uint32_t unit = moves.stream.bits / 8;
  const uint32_t* offsets =
      memories.At<uint32_t>(op.offsets) + size_t{repeat} * moves.schedule.lanes;
  const uint64_t start = op.stream.at.address + uint64_t{repeat} * op.stream.repeat_stride;
  moves.schedule.MaskOf(repeat).ForEachRun([&](uint32_t first, uint32_t end) {
    for (uint32_t lane = first; lane < end; ++lane) {
      const uint64_t address = op.form == Gather::Form::kScatter
                                   ? start + moves.stream.Offset(lane * unit)
                                   : op.table.address + offsets[lane];
      if (address + unit > before.size()) continue;
      if (std::memcmp(memories.At({.address = address, .memory = Memory::kUb}), &before[address],
                      unit) != 0)
        FailOverwritten(NameOf(op), repeat);
    }
  });
}

// Scatter writes in any order, so elements with one offset must be equal.
void ScatterOnce(std::byte* table, uint32_t offset, const void* element, size_t bytes,
                 std::vector<bool>& written) {
  if (written[offset] && std::memcmp(table + offset, element, bytes) != 0) {
    throw KernelFault(FaultKind::kParameter,
                      fmt::format("Scatter: two different elements go to offset {}, and the chip "
                                  "may keep either",
                                  offset));
  }
  written[offset] = true;
  std::memcpy(table + offset, element, bytes);
}

template <class T>
void MoveElements(const Gather& op, const Memories& memories) {
  const Moves moves(op, {op.repeats, LanesOf(op.type)});
  const bool scatters = op.form == Gather::Form::kScatter;
  auto last = static_cast<uint32_t>(UbBytesFrom(memories.target, op.table) - sizeof(T));
  // A register-based unit numbers narrow elements in 16 bits.
  if (sizeof(T) <= 2 && !memories.target.has().vector.memory_based())
    last = std::min<uint32_t>(last, UINT16_MAX * sizeof(T));
  std::vector<bool> written(scatters ? size_t{last} + 1 : 0);
  std::byte* ub = memories.At({.memory = Memory::kUb});
  std::vector<std::byte> before;
  if (IsInPlace(op, moves, memories))
    before.assign(ub, ub + memories.target.memory_bytes[Index(Memory::kUb)]);
  std::byte* sources = before.empty() ? ub : before.data();
  std::byte* table = (scatters ? ub : sources) + op.table.address;
  for (uint32_t repeat = 0; repeat < moves.schedule.repeats(); ++repeat) {
    if (!before.empty()) RequireUnchangedSources(op, moves, repeat, memories, before);
    const size_t base = size_t{repeat} * moves.schedule.lanes;
    const uint32_t* offsets = memories.At<uint32_t>(op.offsets) + base;
    std::byte* start = (scatters ? sources : ub) + op.stream.at.address +
                       uint64_t{repeat} * op.stream.repeat_stride;
    ForEachRun(moves.stream, moves.schedule.MaskOf(repeat),
               [&](uint64_t at, uint32_t packed, uint32_t bytes) {
                 const uint32_t* run = offsets + packed / sizeof(T);
                 T* elements = reinterpret_cast<T*>(start + at);
                 const size_t count = bytes / sizeof(T);
                 // The difference is negative, as an integer, for an offset past the last.
                 const auto bad_bits = [last](uint32_t offset) {
                   constexpr uint32_t kSign = 1U << 31;
                   return (offset & (kSign | uint32_t{sizeof(T) - 1})) | ((last - offset) & kSign);
                 };
                 // Checking them all first, without a branch, keeps both loops quick.
                 uint32_t bad = 0;
                 for (size_t i = 0; i < count; ++i) bad |= bad_bits(run[i]);
                 if (bad != 0) {
                   const uint32_t* culprit = std::find_if(run, run + count, bad_bits);
                   FailOffset(op, base + (culprit - offsets), *culprit, sizeof(T));
                 }
                 if (scatters) {
                   for (size_t i = 0; i < count; ++i)
                     ScatterOnce(table, run[i], &elements[i], sizeof(T), written);
                 } else {
                   const std::byte* from = table;  // A local, which the stores cannot change.
#pragma GCC unroll 8
                   for (size_t i = 0; i < count; ++i)
                     std::memcpy(&elements[i], from + run[i], sizeof(T));
                 }
               });
  }
}

constexpr uint8_t kFixedPatterns[] = {0, 0x55, 0xaa, 0x11, 0x22, 0x44, 0x88, 0xff};

// How many of the first `elements` a fixed pattern keeps.
uint64_t KeptBy(uint32_t pattern, uint64_t elements) {
  return elements / 8 * std::popcount(pattern) +
         std::popcount(pattern & ((1U << elements % 8) - 1));
}

// How many elements a pattern keeps before its first undefined bit, if it has one.
std::optional<uint64_t> KeptBeforeUndefined(const GatherMask& op, const Shadow& shadow) {
  uint64_t kept = 0;
  for (uint64_t repeat = 0; repeat < op.repeat_times; ++repeat) {
    const Operand at = op.pattern.at + repeat * op.pattern.repeat_stride;
    for (uint32_t i = 0; i < op.elements; ++i) {
      if ((shadow.bits.At<uint8_t>(at)[i / 8] >> i % 8 & 1) != 0) return kept;
      kept += shadow.values->At<uint8_t>(at)[i / 8] >> i % 8 & 1;
    }
  }
  return std::nullopt;
}

}  // namespace

void Brcb::Describe(Description& description) const {
  Begin(description, name);
  RequireType(description, type, kMovable);
  description.RequireRange("repeatTime", repeat_times, 0, kMaxRepeats);
  if (repeat_times == 0) return;
  const Schedule schedule(Repeats::Counted(uint64_t{repeat_times} * LanesOf(type)), LanesOf(type));
  RequireOperand(description, "src", src);
  description.Read("src", src, {Bytes(type, uint64_t{repeat_times} * kRepeatBlocks)});
  description.work = VectorWork{VectorOp::kBrcb,
                                type,
                                repeat_times,
                                schedule.elements(),
                                WriteTarget(description, dst, schedule),
                                {static_cast<uint32_t>(src.address), 1, 1, 1}};
  if (SharedBytes(description.accesses[0], description.accesses[1]).empty()) return;
  WarnInPlace(description);
  CheckOverlap(description, dst, schedule, "src", Stream::Packed(src, Bits(type), kRepeatBlocks),
               {Repeats::Whole(repeat_times), kRepeatBlocks}, {.within_repeat = true});
}

void Brcb::Execute(const Memories& memories) const {
  WithElementSize(type, [&]<class T>(T) {
    // The target may cover the source.
    T values[kMaxRepeats * kRepeatBlocks];
    std::copy_n(memories.At<T>(src), repeat_times * kRepeatBlocks, values);
    const T* from = values;
    for (uint64_t repeat = 0; repeat < repeat_times; ++repeat) {
      std::byte* to = memories.At(dst.at) + repeat * dst.repeat_stride;
      for (uint32_t block = 0; block < kRepeatBlocks; ++block, to += dst.block_stride)
        std::fill_n(reinterpret_cast<T*>(to), kBlockBytes / sizeof(T), T{*from++});
    }
  });
}

void Brcb::Follow(const Shadow& shadow) const { Execute(shadow.bits); }

void Gather::Describe(Description& description) const {
  const bool scatters = form == Form::kScatter;
  Begin(description, NameOf(*this));
  RequireType(description, type, scatters ? SupportedTypes{{}, types::kAll} : kMovable);
  // Whole blocks move the same way whatever their type.
  const ElementType unit = form == Form::kBlocks ? Wider(type, ElementType::kU16) : type;
  const Schedule elements = CheckedSchedule(description, repeats, unit);
  if (elements.repeats() == 0) return RequireInUb(description, repeats, {stream.at, offsets});
  description.steered = true;
  const Moves moves(*this, elements);
  const char* table_name = scatters ? "dst" : "src";
  RequireOperand(description, table_name, table, moves.stream.bits / 8);
  RequireOperand(description, scatters ? "src" : "dst", stream.at);
  RequireOperand(description, "the offsets", offsets);
  const uint64_t room = std::min<uint64_t>(table.extent, UbBytesFrom(description.target(), table));
  const uint64_t reach = std::max<uint64_t>(room, moves.stream.bits / 8);
  description.Touch(scatters ? AccessKind::kWrite : AccessKind::kRead, table_name, table, {reach},
                    false);
  if (table.address == stream.at.address) WarnInPlace(description);
  VectorWork work = {scatters                ? VectorOp::kScatter
                     : form == Form::kBlocks ? VectorOp::kGatherb
                                             : VectorOp::kGather,
                     unit, elements.repeats(), elements.elements()};
  (scatters ? work.src0 : work.dst) =
      Touch(description, scatters ? AccessKind::kRead : AccessKind::kWrite,
            scatters ? "src" : "dst", moves.stream, moves.schedule);
  Touch(description, AccessKind::kRead, "the offsets", moves.offsets, moves.schedule);
  description.work = work;
}

void Gather::Execute(const Memories& memories) const {
  if (form == Form::kBlocks)
    return MoveElements<std::array<std::byte, kBlockBytes>>(*this, memories);
  WithElementSize(type, [&]<class T>(T) { MoveElements<T>(*this, memories); });
}

void Gather::Locate(const Memories& memories, Places& places) const {
  const bool by_blocks = form == Form::kBlocks;
  const Moves moves(*this, {repeats, LanesOf(type)});
  places.length = by_blocks ? kBlockBytes : static_cast<uint32_t>(Bytes(type));
  for (uint32_t repeat = 0; repeat < moves.schedule.repeats(); ++repeat) {
    const uint32_t* all = memories.At<uint32_t>(offsets) + size_t{repeat} * moves.schedule.lanes;
    ForEachRun(moves.stream, moves.schedule.MaskOf(repeat),
               [&](uint64_t, uint32_t packed, uint32_t bytes) {
                 places.offsets.insert(places.offsets.end(), all + packed / places.length,
                                       all + (packed + bytes) / places.length);
               });
  }
}

void Gather::Follow(const Shadow& shadow) const {
  const Moves moves(*this, {repeats, LanesOf(type)});
  for (uint32_t repeat = 0; repeat < moves.schedule.repeats(); ++repeat) {
    const Operand first = offsets + uint64_t{repeat} * moves.offsets.repeat_stride;
    ForEachRun(moves.offsets, moves.schedule.MaskOf(repeat),
               [&](uint64_t at, uint32_t, uint32_t bytes) {
                 shadow.has_undefined_address |= shadow.AnyUndefined(first + at, {bytes});
               });
  }
  if (shadow.has_undefined_address) return shadow.SetResults(true);
  if (shadow.values == nullptr) return FollowWithoutValues(shadow);
  Gather move = *this;
  move.offsets = shadow.Real(offsets);
  move.Execute(shadow.bits);
}

void GatherMask::Describe(Description& description) const {
  Begin(description, name);
  RequireType(description, type, {types::k16And32, types::k16And32 | types::kInts8});
  if (!pattern) description.RequireRange("src1Pattern", fixed_pattern, 1, 7);
  description.Write("rsvdCnt", kKeptCount, {sizeof(uint64_t)});
  RequireOperand(description, "dst", dst);
  RequireOperand(description, "src0", src.at);

  const uint64_t total = uint64_t{elements} * repeat_times;
  const uint64_t bytes = src.Bytes(elements);
  const auto read = [&](uint64_t first, uint64_t length, uint64_t count, uint64_t stride) {
    description.Read(
        "src0", src.at + first,
        {length, static_cast<uint32_t>(count), stride, repeat_times, src.repeat_stride});
  };
  if (src.blocks_adjoin()) {
    read(0, bytes, 1, 0);
  } else {
    read(0, kBlockBytes, bytes / kBlockBytes, src.block_stride);
    read(bytes / kBlockBytes * src.block_stride, bytes % kBlockBytes, 1, 0);
  }
  if (pattern) {
    description.steered = true;
    RequireOperand(description, "src1Pattern", pattern.at);
    description.Read("src1Pattern", pattern.at,
                     {pattern.Bytes(elements), repeat_times, pattern.repeat_stride});
    const uint64_t room = std::min<uint64_t>(dst.extent, UbBytesFrom(description.target(), dst));
    description.Touch(AccessKind::kWrite, "dst", dst, {std::min(Bytes(type, total), room)}, false);
    description.steered = true;
  } else {
    description.Write(
        "dst", dst, {Bytes(type, KeptBy(kFixedPatterns[fixed_pattern], elements) * repeat_times)});
  }
  const auto repeats = static_cast<uint32_t>(CeilDiv(bytes, kRepeatBytes) * repeat_times);
  // What a pattern in memory keeps of a repeat begins and ends anywhere in a block.
  description.work = VectorWork{.op = VectorOp::kGatherMask,
                                .type = type,
                                .repeats = std::max(repeats, 1U),
                                .elements = total,
                                .partial_writes = pattern ? 2 * repeats : 0};
}

void GatherMask::Locate(const Memories& memories, Places& places) const {
  if (!pattern) return;
  uint64_t kept = 0;
  for (uint64_t repeat = 0; repeat < repeat_times; ++repeat) {
    const uint8_t* bits = memories.At<uint8_t>(pattern.at) + repeat * pattern.repeat_stride;
    for (uint32_t first = 0; first < elements; first += 8)
      kept += KeptBy(bits[first / 8], std::min(elements - first, 8U));
  }
  places.length = static_cast<uint32_t>(Bytes(type, kept));
  places.offsets.push_back(0);
}

void GatherMask::Execute(const Memories& memories) const {
  WithElementSize(type, [&]<class T>(T) {
    constexpr uint32_t kPerBlock = kBlockBytes / sizeof(T);
    T* out = memories.At<T>(dst);
    const uint64_t room = UbBytesFrom(memories.target, dst) / sizeof(T);
    uint64_t kept = 0;
    for (uint64_t repeat = 0; repeat < repeat_times; ++repeat) {
      const std::byte* block = memories.At(src.at) + repeat * src.repeat_stride;
      for (uint32_t first = 0; first < elements; first += kPerBlock, block += src.block_stride) {
        uint32_t bits = kFixedPatterns[fixed_pattern] * 0x01010101U;
        if (pattern) {
          std::memcpy(&bits, memories.At(pattern.at) + repeat * pattern.repeat_stride + first / 8,
                      sizeof(bits));
        }
        bits &= UINT32_MAX >> (32 - std::min(kPerBlock, elements - first));
        for (; bits != 0; bits &= bits - 1) {
          const T* element = reinterpret_cast<const T*>(block) + std::countr_zero(bits);
          if (element >= out && element < out + kept) FailOverwritten(name, repeat);
          if (kept == room)
            throw KernelFault(FaultKind::kOutOfBounds,
                              fmt::format("{}: dst runs past the UB's end", name));
          out[kept++] = *element;
        }
      }
    }
    *memories.At<uint64_t>(kKeptCount) = kept;
  });
}

void GatherMask::Follow(const Shadow& shadow) const {
  GatherMask move = *this;
  std::optional<uint64_t> sure;
  if (pattern) {
    if (shadow.values == nullptr) return FollowWithoutValues(shadow);
    sure = KeptBeforeUndefined(*this, shadow);
    move.pattern.at = shadow.Real(pattern.at);
  }
  move.Execute(shadow.bits);
  shadow.Set(kKeptCount, {sizeof(uint64_t)}, sure.has_value());
  if (!sure) return;
  const uint64_t room = std::min<uint64_t>(dst.extent, UbBytesFrom(shadow.bits.target, dst));
  const uint64_t end = std::min(Bytes(type, uint64_t{elements} * repeat_times), room);
  const uint64_t begin = std::min(Bytes(type, *sure), end);
  shadow.Set(dst + begin, {end - begin}, true);
}

}  // namespace aicsim::isa::vector
