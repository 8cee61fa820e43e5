#include "isa/reg/ub_access.h"

#include <fmt/core.h>

#include "isa/arithmetic.h"

namespace aicsim::isa::reg {
namespace {

constexpr uint32_t kBlocks = kRegisterBytes / kBlockBytes;
constexpr uint32_t kBlockIndexBytes = 4;

LoadForm LoadFormOf(const Step& step) { return static_cast<LoadForm>(step.mode); }
StoreForm StoreFormOf(const Step& step) { return static_cast<StoreForm>(step.mode); }
MaskForm MaskFormOf(const Step& step) { return static_cast<MaskForm>(step.mode); }
uint32_t WidthOf(const Step& step) { return Bytes(step.type); }

// Of an element in UB, where indices choose it.
uint32_t IndexedBytes(const Step& step) {
  if (step.opcode == Opcode::kGatherBlocks) return kBlockBytes;
  return step.opcode == Opcode::kGather ? step.mode : WidthOf(step);
}

uint32_t IndexWidth(const Step& step) {
  return step.opcode == Opcode::kGatherBlocks ? kBlockIndexBytes : Bytes(step.source_type);
}

uint32_t LoadedBytes(const Step& step) {
  switch (LoadFormOf(step)) {
    using enum LoadForm;
    case kNormal:
      return kRegisterBytes;
    case kBroadcast:
      return WidthOf(step);
    case kBlock:
      return kBlockBytes;
    case kElementToBlock:
      return kBlocks * WidthOf(step);
    case kUpsample:
    case kUnPack:
      return kRegisterBytes / 2;
    case kUnPack4:
      return kRegisterBytes / 4;
    default:
      return 2 * kRegisterBytes;
  }
}

// Of the steps that reach one unbroken stretch of UB.
uint32_t StretchBytes(const Step& step) {
  constexpr uint32_t kOfMask[] = {kMaskBytes, kMaskBytes / 2, 2 * kMaskBytes, kMaskBytes / 2};
  switch (step.opcode) {
    using enum Opcode;
    case kLoad:
      return LoadedBytes(step);
    case kStore: {
      const uint32_t of_store[] = {kRegisterBytes, WidthOf(step), kRegisterBytes / 2,
                                   kRegisterBytes / 4, 2 * kRegisterBytes};
      return of_store[step.mode];
    }
    case kLoadMask:
    case kStoreMask:
      return kOfMask[step.mode];
    case kLoadUnAlign:
      return kRegisterBytes;
    case kStoreAr:
      return sizeof(uint32_t);
    default:
      return 0;
  }
}

uint32_t AlignmentOf(const Step& step) {
  switch (step.opcode) {
    using enum Opcode;
    case kLoadUnAlignPre:
    case kLoadUnAlign:
    case kStoreUnAlign:
    case kStoreUnAlignPost:
      return 1;
    case kStoreMaskUnAlign:
      return UnalignedBytes(step);
    case kLoadBlocks:
    case kStoreBlocks:
      return kBlockBytes;
    default:
      return HasIndices(step.opcode) ? IndexedBytes(step)
                                     : std::min(kBlockBytes, StretchBytes(step));
  }
}

uint64_t BlockAddress(const Step& step, uint32_t block) {
  return step.scalar + int64_t{step.count} * block * kBlockBytes;
}

void FindIndexedMoves(const Step& step, const Call& call, const ByteSet& mask,
                      const std::byte* indices, Moves& moves) {
  const bool by_blocks = step.opcode == Opcode::kGatherBlocks;
  const uint32_t element = IndexedBytes(step);
  const uint32_t index_width = IndexWidth(step);
  const uint32_t lane_bytes = LaneBytes(step);
  const uint32_t pitch = by_blocks ? kBlockBytes : lane_bytes;
  for (uint32_t lane = 0, lanes = kRegisterBytes / pitch; lane < lanes; ++lane) {
    if (!mask.Has(lane * lane_bytes)) continue;
    uint64_t index = 0;
    std::memcpy(&index, indices + size_t{lane} * index_width, sizeof(index));
    // Any index that this cuts short is still far outside UB.
    index = std::min<uint64_t>(index & UINT64_MAX >> (64 - 8 * index_width), UINT32_MAX);
    if (by_blocks && index % kBlockBytes != 0) {
      throw CallFault(FaultKind::kMisaligned, call,
                      fmt::format("index {} is {}, which is not a multiple of {} bytes", lane,
                                  index, kBlockBytes));
    }
    moves.Add(step.scalar + index * (by_blocks ? 1 : element), element, lane * pitch);
  }
}

template <class Visit>
void WithWidth(uint32_t bytes, Visit visit) {
  if (bytes == 1) visit(uint8_t{});
  if (bytes == 2) visit(uint16_t{});
  if (bytes == 4) visit(uint32_t{});
  if (bytes == 8) visit(uint64_t{});
}

// Sets each element of `to`, which has `bytes`, to choose(from, its number).
template <class Element, class Choose>
void Fill(const std::byte* __restrict from, std::byte* __restrict to, size_t bytes, Choose choose) {
  const auto at = [from](size_t index) {
    Element element;
    std::memcpy(&element, from + index * sizeof(Element), sizeof(Element));
    return element;
  };
  for (size_t i = 0; i < bytes / sizeof(Element); ++i) {
    const Element element = choose(at, i);
    std::memcpy(to + i * sizeof(Element), &element, sizeof(Element));
  }
}

// Element i of `to` is element i of `from`, cut short or extended with zeros.
template <class From, class To>
void Resize(const std::byte* __restrict from, std::byte* __restrict to) {
  for (size_t i = 0; i < kRegisterBytes / std::max(sizeof(From), sizeof(To)); ++i) {
    From element;
    std::memcpy(&element, from + i * sizeof(From), sizeof(From));
    const auto resized = static_cast<To>(element);
    std::memcpy(to + i * sizeof(To), &resized, sizeof(To));
  }
}

void Resize(uint32_t from_width, const std::byte* from, uint32_t to_width, std::byte* to) {
  WithWidth(from_width, [=]<class From>(From) {
    WithWidth(to_width, [=]<class To>(To) { Resize<From, To>(from, to); });
  });
}

// Bit i of `to` is bit i * step / repeats of `from`.
void ResampleBits(const std::byte* from, uint32_t step, uint32_t repeats, std::byte* to,
                  uint32_t bytes) {
  std::memset(to, 0, bytes);
  for (uint32_t i = 0; i < 8 * bytes; ++i) {
    const uint32_t source = i * step / repeats;
    to[i / 8] |= (from[source / 8] >> source % 8 & std::byte{1}) << i % 8;
  }
}

template <class Element>
void SpreadElements(LoadForm form, const std::byte* window, std::byte* first, std::byte* second) {
  constexpr size_t kPerBlock = kBlockBytes / sizeof(Element);
  const auto fill = [window](std::byte* to, auto source_of) {
    Fill<Element>(window, to, kRegisterBytes, [=](auto at, size_t i) { return at(source_of(i)); });
  };
  switch (form) {
    using enum LoadForm;
    case kBroadcast:
      return fill(first, [](size_t) { return 0; });
    case kBlock:
      return fill(first, [](size_t i) { return i % kPerBlock; });
    case kElementToBlock:
      return fill(first, [](size_t i) { return i / kPerBlock; });
    case kUpsample:
      return fill(first, [](size_t i) { return i / 2; });
    case kDeInterleave:
      fill(second, [](size_t i) { return 2 * i + 1; });
      [[fallthrough]];
    case kDownsample:
      return fill(first, [](size_t i) { return 2 * i; });
    case kDeInterleaveBlocks:
      fill(second, [](size_t i) { return i + (i / kPerBlock + 1) * kPerBlock; });
      return fill(first, [](size_t i) { return i + i / kPerBlock * kPerBlock; });
    case kUnPack:
      return Resize(sizeof(Element), window, 2 * sizeof(Element), first);
    case kUnPack4:
      return Resize(sizeof(Element), window, 4 * sizeof(Element), first);
    case kNormal:
      return fill(first, [](size_t i) { return i; });
  }
}

}  // namespace

uint32_t LaneBytes(const Step& step) {
  switch (step.opcode) {
    using enum Opcode;
    case kStore:
      return IsAnyOf(StoreFormOf(step), StoreForm::kFirstElement, StoreForm::kInterleave)
                 ? 0
                 : WidthOf(step);
    case kLoadBlocks:
    case kStoreBlocks:
      return WidthOf(step);
    case kGather:
    case kScatter:
      return std::max(WidthOf(step), IndexWidth(step));
    case kGatherBlocks:
      return kBlockIndexBytes;
    default:
      return 0;
  }
}

uint32_t UnalignedBytes(const Step& step) {
  if (step.opcode == Opcode::kStoreUnAlignPost) return 0;
  return step.opcode == Opcode::kStoreUnAlign ? step.count : kMaskBytes / WidthOf(step);
}

void CheckAddress(const Step& step, const Call& call, std::vector<Problem>& problems) {
  if (IsDevicePointer(step.scalar)) {
    throw CallFault(FaultKind::kParameter, call,
                    fmt::format("the address is in {} but must be in UB",
                                ManualName(OperandAt(step.scalar).memory)));
  }
  // No offset from a pointer into UB reaches so far.
  constexpr int64_t kLeastHostAddress = int64_t{1} << 40;
  if (static_cast<int64_t>(step.scalar) >= kLeastHostAddress) {
    throw CallFault(FaultKind::kParameter, call,
                    "the address is on the stack or on the host but must be in UB");
  }
  const auto misaligned = [&](uint32_t bytes) {
    return fmt::format("the UB address {:#x} is not a multiple of {} bytes", step.scalar, bytes);
  };
  if (const uint32_t bytes = AlignmentOf(step); step.scalar % bytes != 0)
    throw CallFault(FaultKind::kMisaligned, call, misaligned(bytes));
  if (HasIndices(step.opcode) && step.scalar % kBlockBytes != 0) {
    AddOnce(problems, {.severity = Severity::kWarning,
                       .kind = FaultKind::kMisaligned,
                       .message = fmt::format("{}: {}", call.name, misaligned(kBlockBytes)),
                       .hint = "the manual asks for an aligned base; add the rest to the indices",
                       .site = call.site});
  }
  if (step.opcode == Opcode::kStoreUnAlign && UnalignedBytes(step) > kRegisterBytes) {
    throw CallFault(FaultKind::kParameter, call,
                    fmt::format("it stores {} bytes, but a register has {}", UnalignedBytes(step),
                                kRegisterBytes));
  }
}

ByteRange BoundOf(const Step& step, uint64_t ub_bytes) {
  ByteRange bound = {step.scalar, step.scalar + StretchBytes(step)};
  if (IsUnalignedStore(step.opcode))
    bound = {BlockOf(step.scalar), step.scalar + UnalignedBytes(step)};
  if (HasIndices(step.opcode) || (step.Has(kUsesAr) && !IsComputed(step.opcode)))
    bound.end = ub_bytes;
  if (IsAnyOf(step.opcode, Opcode::kLoadBlocks, Opcode::kStoreBlocks)) {
    bound = step.count < 0 ? ByteRange{0, step.scalar + kBlockBytes}
                           : ByteRange{step.scalar, BlockAddress(step, kBlocks - 1) + kBlockBytes};
  }
  return Intersect(bound, {0, ub_bytes});
}

void FindMoves(const Step& step, const Call& call, const std::byte* mask, const std::byte* indices,
               Moves& moves) {
  moves.Clear();
  const uint32_t lane = LaneBytes(step);
  const uint32_t stretch = StretchBytes(step);
  if (stretch != 0 && (mask == nullptr || lane == 0)) return moves.Add(step.scalar, stretch, 0);
  if (lane == 0) return;
  const ByteSet active = mask == nullptr ? ByteSet::All() : ByteSet::Of(mask).Active(lane);
  if (HasIndices(step.opcode)) return FindIndexedMoves(step, call, active, indices, moves);
  if (step.opcode == Opcode::kStore) {
    return active.ForEachRun([&](uint32_t begin, uint32_t end) {
      const uint32_t at = begin * stretch / kRegisterBytes;
      moves.Add(step.scalar + at, (end - begin) * stretch / kRegisterBytes, at);
    });
  }
  const ByteSet moved = step.opcode == Opcode::kLoadBlocks ? active.Widened(kBlockBytes) : active;
  moved.ForEachRun([&](uint32_t at, uint32_t end) {
    while (at < end) {
      const uint32_t length = std::min(end - at, kBlockBytes - at % kBlockBytes);
      moves.Add(BlockAddress(step, at / kBlockBytes) + at % kBlockBytes, length, at);
      at += length;
    }
  });
}

Move UsedPart(const Step& step, const Move& move, const ByteSet& used) {
  if (used.full()) return move;
  ByteRange part = {0, used.empty() ? 0 : move.length};
  if (LeavesGaps(step.opcode)) {
    part = (used & ByteSet::Between(move.at, move.at + move.length)).Hull();
    if (!part.empty()) part = {part.begin - move.at, part.end - move.at};
  } else if (step.opcode != Opcode::kLoad ||
             !IsAnyOf(LoadFormOf(step), LoadForm::kBroadcast, LoadForm::kBlock)) {
    // The other forms keep the order of the elements.
    uint32_t unit = step.opcode == Opcode::kLoad ? WidthOf(step) : 1;
    if (step.opcode == Opcode::kLoad && LoadFormOf(step) == LoadForm::kDeInterleaveBlocks)
      unit = kBlockBytes;
    const ByteRange hull = used.Widened(unit).Hull();
    part = {hull.begin * move.length / kRegisterBytes / unit * unit,
            RoundUp(CeilDiv(hull.end * move.length, kRegisterBytes), unit)};
  }
  return {move.address + part.begin, static_cast<uint32_t>(part.end - part.begin),
          static_cast<uint32_t>(move.at + part.begin)};
}

ByteSet StoredBytes(const Step& step, const ByteSet& mask) {
  if (const uint32_t lane = LaneBytes(step); lane != 0) return mask.Active(lane);
  if (step.opcode == Opcode::kStore && StoreFormOf(step) == StoreForm::kFirstElement)
    return ByteSet::First(WidthOf(step));
  const bool is_counted = step.opcode == Opcode::kStoreUnAlign && !step.Has(kUsesAr);
  return is_counted ? ByteSet::First(UnalignedBytes(step)) : ByteSet::All();
}

ByteSet IndexBytes(const Step& step, const ByteSet& lanes) {
  if (step.opcode == Opcode::kGatherBlocks)
    return lanes & ByteSet::First(uint64_t{kBlocks} * kBlockIndexBytes);
  const uint32_t narrower = LaneBytes(step) / IndexWidth(step);
  ByteSet bytes;
  lanes.ForEachRun([&](uint32_t begin, uint32_t end) {
    bytes |= ByteSet::Between(begin / narrower, end / narrower);
  });
  return bytes;
}

bool IsLaidOutAsRegister(const Step& step) {
  switch (step.opcode) {
    using enum Opcode;
    case kLoad:
      return LoadFormOf(step) == LoadForm::kNormal;
    case kStore:
      return IsAnyOf(StoreFormOf(step), StoreForm::kNormal, StoreForm::kFirstElement);
    case kLoadMask:
    case kStoreMask:
      return MaskFormOf(step) == MaskForm::kNormal;
    default:
      return step.opcode != kStoreMaskUnAlign;
  }
}

void Spread(const Step& step, const std::byte* window, std::byte* first, std::byte* second) {
  if (step.opcode == Opcode::kLoadMask) {
    const bool doubles = MaskFormOf(step) == MaskForm::kUpsample;
    return ResampleBits(window, doubles ? 1 : 2, doubles ? 2 : 1, first, kMaskBytes);
  }
  WithWidth(WidthOf(step), [&]<class Element>(Element) {
    SpreadElements<Element>(LoadFormOf(step), window, first, second);
  });
}

void Pack(const Step& step, const std::byte* first, const std::byte* second, std::byte* window) {
  const uint32_t width = WidthOf(step);
  if (step.opcode != Opcode::kStore) {
    const uint32_t every = step.opcode == Opcode::kStoreMask ? 2 : width;
    return ResampleBits(first, every, 1, window, kMaskBytes / every);
  }
  if (StoreFormOf(step) != StoreForm::kInterleave)
    return Resize(width, first, width * StretchBytes(step) / kRegisterBytes, window);
  WithWidth(width, [=]<class Element>(Element) {
    for (size_t at = 0; at < kRegisterBytes; at += sizeof(Element)) {
      std::memcpy(window + 2 * at, first + at, sizeof(Element));
      std::memcpy(window + 2 * at + sizeof(Element), second + at, sizeof(Element));
    }
  });
}

}  // namespace aicsim::isa::reg
