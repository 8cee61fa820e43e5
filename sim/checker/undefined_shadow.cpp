#include "sim/checker/undefined_shadow.h"

#include <cstring>

#include "isa/arithmetic.h"
#include "isa/errors.h"
#include "isa/instruction.h"
#include "isa/workroom.h"
#include "models/memory/global_memory.h"
#include "sim/checker/register_calls.h"

namespace aicsim::sim {
namespace {

using isa::Access;
using isa::Memory;

constexpr size_t kMostAnswerBytes = size_t{8} << 20;

bool IsInGm(const Access& access) { return access.at.memory == Memory::kGm; }

// Every vector function is marked as steered, but most can be followed without their data.
bool NeedsValues(const models::Event& event) {
  const isa::reg::VectorFunction* function = FunctionOf(event);
  return function != nullptr ? function->function->plan.any_is_steered : event.description->steered;
}

// How many bytes from the start equal the first.
size_t RunLength(const uint8_t* bytes, size_t most) {
  const uint64_t word = bytes[0] * (UINT64_MAX / UINT8_MAX);
  size_t length = 0;
  while (length + sizeof(word) <= most && std::memcmp(bytes + length, &word, sizeof(word)) == 0)
    length += sizeof(word);
  while (length < most && bytes[length] == bytes[0]) ++length;
  return length;
}

}  // namespace

const ShadowRunner::Outcome& ShadowRunner::Run(const models::Event& event, const Sources& sources) {
  const isa::Description& instruction = *event.description;
  if (NeedsValues(event) || std::ranges::any_of(instruction.accesses, IsInGm)) {
    Compute(event, sources);
    return outcome_;
  }
  static_assert(std::has_unique_object_representations_v<Source>);
  question_.assign(reinterpret_cast<const char*>(&event.type->follow), sizeof(event.type->follow));
  const isa::reg::VectorFunction* function = FunctionOf(event);
  const uint64_t numbers[] = {function != nullptr ? function->function->number : 0,
                              sources.unset_register ? *sources.unset_register : UINT64_MAX,
                              sources.race != nullptr ? sources.raced : UINT64_MAX};
  question_.append(reinterpret_cast<const char*>(numbers), sizeof(numbers));
  if (function == nullptr)
    question_.append(static_cast<const char*>(event.instruction), event.type->bytes);
  question_.append(reinterpret_cast<const char*>(sources.pieces.data()),
                   sources.pieces.size() * sizeof(Source));
  if (const auto known = answers_.find(question_); known != answers_.end()) return known->second;

  Compute(event, sources);
  if (needs_values_ && event.memories != nullptr) return outcome_;
  if (answer_bytes_ > kMostAnswerBytes) {
    answers_.clear();
    answer_bytes_ = 0;
  }
  answer_bytes_ += question_.size();
  for (const Written& written : outcome_.written)
    answer_bytes_ += written.pieces.size() * sizeof(Piece);
  return answers_[question_] = outcome_;
}

void ShadowRunner::MapShadow(const isa::Description& instruction) {
  bits_.target = instruction.target();
  if (!on_chip_) {
    constexpr uint64_t kAlignment = 64;
    uint64_t bytes = 0;
    for (int memory = 1; memory < isa::kMemoryCount; ++memory) {
      for (uintptr_t& base : bits_.base[memory]) {
        base = bytes;
        const uint64_t span =
            AddressSpan(static_cast<Memory>(memory), bits_.target.memory_bytes[memory]);
        bytes += RoundUp(span + isa::Memories::kSlackBytes, kAlignment);
      }
    }
    on_chip_ = std::make_unique<models::Mapping>(bytes);
    for (auto& bases : bits_.base) {
      for (uintptr_t& base : bases) base += on_chip_->address();
    }
  }
  isa::ByteRange hull;
  for (const Access& access : instruction.accesses) {
    if (IsInGm(access)) hull = models::Hull(hull, {access.begin(), access.end()});
  }
  if (hull.end - hull.begin > gm_bytes_) {
    gm_bytes_ = 2 * (hull.end - hull.begin);
    gm_ = std::make_unique<models::Mapping>(gm_bytes_ + isa::Memories::kSlackBytes);
  }
  // Without an access to GM, its addresses stay host pointers.
  bits_.base[Index(Memory::kGm)].fill(hull.empty() ? 0 : gm_->address() - hull.begin);
}

void ShadowRunner::GroupOrigins(const Sources& sources) {
  groups_.clear();
  const auto add = [&](OriginId origin) {
    if (groups_.size() == kMostGroups) {
      if (GroupOf(origin) == kMostGroups - 1)
        groups_.back() = origins_.Merge(groups_.back(), origin);
    } else if (std::ranges::find(groups_, origin) == groups_.end()) {
      groups_.push_back(origin);
    }
  };
  if (sources.unset_register) add(*sources.unset_register);
  if (sources.race != nullptr) add(sources.raced);
  for (const Source& source : sources.pieces) add(source.piece.origin);
}

size_t ShadowRunner::GroupOf(OriginId origin) const {
  return std::find(groups_.begin(), groups_.end() - 1, origin) - groups_.begin();
}

// Bits that no group spoils alone come from all of them.
OriginId ShadowRunner::OriginOf(uint32_t groups) {
  std::optional<OriginId> origin;
  for (size_t i = 0; i < groups_.size(); ++i) {
    if (groups == 0 || (groups >> i & 1) != 0)
      origin = origins_.Merge(origin.value_or(groups_[i]), groups_[i]);
  }
  return origin.value_or(0);
}

isa::Shadow ShadowRunner::Follow(const models::Event& event, const Sources& sources,
                                 std::optional<size_t> group, bool skips_mixing) {
  const isa::Description& instruction = *event.description;
  const auto takes_part = [&](OriginId origin) { return !group || GroupOf(origin) == *group; };
  const isa::Shadow shadow{
      instruction,  bits_,
      values_,      sources.unset_register && takes_part(*sources.unset_register),
      skips_mixing, sources.race};
  for (const Access& access : instruction.accesses) shadow.Set(access.at, access.bursts, false);
  for (const auto& [access, piece] : sources.pieces) {
    if (!takes_part(piece.origin)) continue;
    isa::Operand at = instruction.accesses[access].at;
    at.address = piece.range.begin;
    std::memset(bits_.At(at), static_cast<int>(piece.bits), piece.range.end - piece.range.begin);
  }
  try {
    event.type->follow(event.instruction, shadow);
  } catch (const KernelFault&) {
    // The instruction is about to stop the launch, or would with other garbage.
    shadow.SetResults(true);
  }
  needs_values_ = needs_values_ || shadow.asks_for_values;
  return shadow;
}

// Calls visit(bits, bytes, offset), where `offset` counts the bytes before.
template <class Visit>
void ShadowRunner::ForEachWritten(Visit visit) {
  size_t offset = 0;
  for (auto& [memory, pieces] : outcome_.written) {
    for (const Piece& piece : pieces) {
      memory.address = piece.range.begin;
      visit(bits_.At<uint8_t>(memory), piece.range.end - piece.range.begin, offset);
      offset += piece.range.end - piece.range.begin;
    }
  }
}

void ShadowRunner::Compute(const models::Event& event, const Sources& sources) {
  const isa::Description& instruction = *event.description;
  MapShadow(instruction);
  GroupOrigins(sources);
  outcome_ = {};
  for (const Access& access : instruction.accesses) {
    if (!access.writes()) continue;
    auto written = std::ranges::find_if(outcome_.written, [&](const Written& other) {
      return other.memory.memory == access.at.memory &&
             other.memory.sub_block == access.at.sub_block;
    });
    if (written == outcome_.written.end()) written = outcome_.written.insert(written, {access.at});
    AppendDefined(written->pieces, access);
  }
  for (Written& written : outcome_.written) SortAndJoin(written.pieces);

  values_ = NeedsValues(event) ? event.memories : nullptr;
  needs_values_ = false;
  const isa::Shadow whole = [&] {
    const isa::Shadow first = Follow(event, sources, {});
    if (!needs_values_ || event.memories == nullptr) return first;
    if (FunctionOf(event) == nullptr) settle_();
    values_ = event.memories;
    const isa::Shadow second = Follow(event, sources, {});
    second.has_undefined_address |= first.has_undefined_address;
    return second;
  }();
  undefined_.clear();
  ForEachWritten([&](const uint8_t* bits, size_t bytes, size_t) {
    undefined_.insert(undefined_.end(), bits, bits + bytes);
  });

  blame_.assign(undefined_.size(), 0);
  uint32_t in_address = 0;
  for (size_t group = 0; groups_.size() > 1 && group < groups_.size(); ++group) {
    const auto mark = static_cast<uint8_t>(1 << group);
    if (Follow(event, sources, group).has_undefined_address) in_address |= mark;
    ForEachWritten([&](const uint8_t* __restrict bits, size_t bytes, size_t offset) {
      uint8_t* __restrict blame = &blame_[offset];
      for (size_t i = 0; i < bytes; ++i) blame[i] |= bits[i] != 0 ? mark : 0;
    });
  }
  if (whole.has_undefined_address) outcome_.in_address = OriginOf(in_address);
  if (whole.address_call != nullptr) outcome_.address_call = *whole.address_call;
  if (whole.mixing_call != nullptr) FindMixed(event, sources);
  GatherPieces(whole.mixing_call);
}

// The same function may also pass harmless padding on.
void ShadowRunner::FindMixed(const models::Event& event, const Sources& sources) {
  Follow(event, sources, {}, /*skips_mixing=*/true);
  mixed_.clear();
  ForEachWritten([&](const uint8_t* bits, size_t bytes, size_t offset) {
    mixed_.resize(offset + bytes);
    std::transform(bits, bits + bytes, &mixed_[offset], std::logical_not());
  });
}

void ShadowRunner::GatherPieces(const isa::reg::Call* mixer) {
  size_t offset = 0;
  for (Written& written : outcome_.written) {
    std::vector<Piece> pieces;
    for (const Piece& whole : written.pieces) {
      for (uint64_t address = whole.range.begin; address < whole.range.end;) {
        const uint8_t bits = undefined_[offset];
        size_t length = RunLength(&undefined_[offset], whole.range.end - address);
        if (bits != 0) length = RunLength(&blame_[offset], length);
        OriginId origin = bits != 0 ? OriginOf(blame_[offset]) : 0;
        if (bits != 0 && mixer != nullptr) {
          length = RunLength(&mixed_[offset], length);
          if (mixed_[offset] != 0) origin = origins_.Mixed(origin, mixer->site);
        }
        Append(pieces, {{address, address + length}, origin, bits});
        address += length;
        offset += length;
      }
    }
    written.pieces = std::move(pieces);
  }
}

}  // namespace aicsim::sim
