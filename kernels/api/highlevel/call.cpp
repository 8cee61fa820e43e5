#include "kernels/api/highlevel/call.h"

#include <algorithm>

#include "isa/registers.h"
#include "isa/workroom.h"
#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/ascendc/vector/control.h"

namespace aicsim::ascendc::vector {
namespace {

using isa::FaultKind;
using isa::Severity;

// Lets any formula take a whole repeat at a time, as the vendor's do in their least space.
constexpr uint64_t kLeastAllowance = 2048;

uint64_t BytesOf(const View& view) {
  if (view.rows == 0 || view.columns == 0) return 0;
  return uint64_t{view.rows - 1} * view.pitch + Bytes(view.type, view.columns);
}

isa::ByteRange RangeOf(const View& view) {
  return {view.at.address, view.at.address + BytesOf(view)};
}

void Say(Severity severity, FaultKind kind, const char* call, std::string_view what,
         const char* hint = "") {
  core::Report(severity, {kind, fmt::format("{}: {}", call, what).c_str(), hint});
}

isa::Operand SpaceOf(const Temporary& temporary) {
  return temporary.buffer.address != nullptr ? At(temporary.buffer)
                                             : OperandOf(StackSpace(AscendC::TPosition::LCM));
}

}  // namespace

bool Overlap(const View& a, const View& b) { return !Intersect(RangeOf(a), RangeOf(b)).empty(); }

Call::Call(const char* name, const Temporary& temporary) : name_(name), temporary_(temporary) {
  if (!Unit().memory_based()) core::WriteRegisters().vector.fuses = true;
}

Call::~Call() {
  if (!Unit().memory_based()) core::WriteRegisters().vector.fuses = false;
  for (const auto& [view, what] : spoiled_)
    core::Clobber(view.at, std::min<uint64_t>(BytesOf(view), view.at.extent), what);
  if (!spoiled_.empty()) core::Barrier(isa::Pipe::kVector);
  if (follows_vendor() && !Unit().shared_masks) return;
  AscendC::SetMaskNorm();
  SetMaskBits(mask_high_, mask_low_);
}

void Call::Require(bool holds, std::string_view what) const {
  if (!holds) Stop(FaultKind::kParameter, "", "{}: {}", name_, what);
}

void Call::Expect(bool holds, std::string_view what) const {
  if (!holds && follows_vendor()) Say(Severity::kError, FaultKind::kParameter, name_, what);
}

void Call::Advise(bool holds, std::string_view what) const {
  if (!holds && follows_vendor()) Say(Severity::kWarning, FaultKind::kParameter, name_, what);
}

void Call::RequireType(ElementType type, isa::vector::TypeSet allowed) const {
  if (!allowed.Has(type))
    Stop(FaultKind::kUnsupported, "", "{}: {} is not supported", name_, Name(type));
}

void Call::RequireAlignedRows(const View& view) const {
  if (view.rows <= 1 || view.pitch % isa::kBlockBytes == 0) return;
  Stop(FaultKind::kMisaligned, "pad the last axis",
       "{}: a row takes {} bytes, which is not a multiple of 32", name_, view.pitch);
}

void Call::CheckOverlap(const View& dst, const View& src, InPlace in_place) const {
  if (!Overlap(dst, src)) return;
  // Every algorithm goes up through its tensors, so only a result that lies ahead overtakes.
  if (in_place == InPlace::kBreaks || dst.at.address > src.at.address)
    return Expect(false, "the result overwrites a source that is still to be read");
  Advise(in_place == InPlace::kAllowed && dst.at.address == src.at.address,
         "the result overlaps a source, which the manual forbids");
}

void Call::UseScratch(const ScratchSize& size, std::initializer_list<View> operands) {
  if (!follows_vendor() || (size.needed == 0 && temporary_.buffer.address == nullptr)) return;
  if (size.needed == 0 && size.least == 0) return;
  const isa::Operand space = SpaceOf(temporary_);
  if (space.extent < size.needed) {
    Say(Severity::kError, FaultKind::kCapacity, name_,
        fmt::format("needs {} bytes of temporary space, but has {}",
                    std::max(size.needed, size.least), space.extent),
        "take the size from the host's query, and give the tiling function that same size");
  } else if (space.extent < size.least) {
    Say(Severity::kWarning, FaultKind::kCapacity, name_,
        fmt::format("the host's query asks for {} bytes of temporary space, but there are {}",
                    size.least, space.extent));
  }
  if (Unit().memory_based()) {
    scratch_bytes_ = space.extent;
    const uint64_t ub_bytes = core::Target().memory_bytes[Index(isa::Memory::kUb)];
    skew_ = (space.address + ub_bytes - Workroom(core::Target()).address % ub_bytes) % ub_bytes;
    skew_ -= skew_ % isa::kBlockBytes;
  }
  if (size.needed == 0) return;
  if (space.extent < size.most) allowance_ = std::max<uint64_t>(space.extent, kLeastAllowance);

  uint64_t used = std::min<uint64_t>(space.extent, std::max(size.most, size.needed));
  const uint64_t surely_used = std::min(used, size.needed);
  const uint64_t at_most = used;
  for (const View& operand : operands) {
    const isa::ByteRange shared =
        Intersect(RangeOf(operand), {space.address, space.address + used});
    if (!shared.empty()) used = shared.begin - space.address;
  }
  Expect(used >= surely_used, "the temporary space overlaps an operand");
  Advise(used == at_most || used < surely_used,
         "the later part of the temporary space overlaps an operand");
  if (used != 0) core::Clobber(space, used, "the temporary space of a high-level function");
}

void Call::Spoil(const View& view, const char* what, std::initializer_list<View> results) {
  const auto is_result = [&](const View& result) { return Overlap(result, view); };
  if (BytesOf(view) != 0 && std::ranges::none_of(results, is_result))
    spoiled_.push_back({view, what});
}

void Call::SpoilReusedSource(const View& source, std::initializer_list<View> results) {
  if (reuses_source()) Spoil(source, "a source that isReuseSource gave up", results);
}

void Call::LeaveMask(uint64_t high, uint64_t low) {
  mask_high_ = high;
  mask_low_ = low;
}

isa::Operand Call::Room() const {
  return follows_vendor() ? Workroom(core::Target()) + skew_ : SpaceOf(temporary_);
}

uint64_t Call::room_bytes() const { return Room().extent - taken_; }

isa::Operand Call::Space(uint64_t least) {
  if (least == 0) return {.extent = 0, .memory = isa::Memory::kUb};
  const isa::Operand all = Room();
  if (all.extent < taken_ + least) {
    Stop(FaultKind::kCapacity, "", "{}: needs {} bytes of temporary space, but has {}", name_,
         taken_ + least, all.extent);
  }
  isa::Operand rest = all + taken_;
  rest.extent = std::min<uint64_t>(rest.extent, std::max(least, allowance_));
  return rest;
}

View Call::Apart(const View& src, const View& dst) {
  if (!Overlap(src, dst)) return src;
  const auto words = static_cast<uint32_t>(CeilDiv(BytesOf(src), 2));
  View copy = src;
  copy.at = Take(BytesOf(src));
  ConvertStep(View::Dense(copy.at, ElementType::kU16, 1, words),
              View::Dense(src.at, ElementType::kU16, 1, words));
  return copy;
}

isa::Operand Call::Take(uint64_t bytes) {
  bytes = RoundUp(bytes, isa::kBlockBytes);
  isa::Operand taken = Space(bytes);
  taken.extent = static_cast<uint32_t>(bytes);
  taken_ += bytes;
  return taken;
}

View Call::TakeFloats(uint32_t rows, uint32_t columns) {
  const uint32_t pitch = RoundUp(columns * sizeof(float), isa::kBlockBytes);
  return {Take(uint64_t{rows} * pitch), ElementType::kF32, rows, columns, pitch};
}

}  // namespace aicsim::ascendc::vector
