#include "kernels/api/ascendc/space.h"

#include <string>
#include <string_view>

#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/system.h"

namespace aicsim::ascendc {
namespace {

const char* Name(HolderKind kind) {
  constexpr const char* kNames[] = {"TQue", "TBuf", "TBufPool", "LocalTensor", "static array"};
  return kNames[isa::Index(kind)];
}

const AicsimSourceLine* CurrentLine() {
  const AicsimFrame* frame = aicsim_core->frame;
  while (frame != nullptr && frame->at == nullptr) frame = frame->caller;
  return frame == nullptr ? nullptr : frame->at;
}

std::string Describe(const SpaceRequest& request) {
  return fmt::format("{} at {}, {} x {} B", Name(request.kind), ascendc::Name(request.position),
                     request.count, request.bytes);
}

}  // namespace

const char* Name(AscendC::TPosition position) {
  constexpr const char* kNames[] = {"GM",  "A1",   "A2",        "B1",           "B2",     "C1",
                                    "C2",  "CO1",  "CO2",       "VECIN",        "VECOUT", "VECCALC",
                                    "SPM", "TSCM", "C2PIPE2GM", "C2PIPE2LOCAL", "MAX"};
  return kNames[isa::Index(position)];
}

Space Space::Whole(isa::Memory memory) {
  // FB has more sub-buffers than the one modelled, and libraries claim all of them at once. Each
  // access is still checked against that one.
  if (memory == isa::Memory::kFb) return {memory, 0, INT32_MAX, isa::ManualName(memory)};
  const uint32_t bytes = memory == isa::Memory::kUb
                             ? AscendC::GetRuntimeUBSize()
                             : core::Target().memory_bytes[isa::Index(memory)];
  return {memory, 0, bytes, isa::ManualName(memory)};
}

uint32_t Space::Take(SpaceRequest request) {
  // A board does not check, and generated code claims more than there is to place tiles by hand.
  // Each access is still checked. UB is left out, as the library itself uses what is left of it.
  const bool is_whole = end_ - begin_ == core::Target().memory_bytes[isa::Index(memory_)];
  if (request.kind == HolderKind::kBuffer && memory_ != isa::Memory::kUb && is_whole &&
      taken_from_end_ == 0 && next_ < end_ && request.bytes > end_ - next_) {
    const std::string text = fmt::format("a {} passes the end of {} by {} B", Describe(request),
                                         owner_, request.bytes - (end_ - next_));
    core::Report(isa::Severity::kWarning, {isa::FaultKind::kCapacity, text.c_str(),
                                           "ask for no more than the memory holds"});
    request.bytes = end_ - next_;
  }
  // Only the compiler's static arrays are held to the library's share of UB. Samples and operators
  // that run on cards take more.
  const uint32_t memory_bytes = core::Target().memory_bytes[isa::Index(memory_)];
  const uint64_t end = next_ + request.count * request.bytes;
  const bool is_ub = std::string_view(owner_) == isa::ManualName(isa::Memory::kUb);
  if (is_ub && request.kind != HolderKind::kArray && end > end_ && end <= memory_bytes) {
    const std::string text =
        fmt::format("a {} reaches into the last {} B of UB, which are reserved", Describe(request),
                    memory_bytes - end_);
    core::Report(isa::Severity::kWarning,
                 {isa::FaultKind::kCapacity, text.c_str(),
                  "some calls keep scratch data there, and vector functions their spills"});
    end_ = memory_bytes;
  }
  const uint32_t address = TakeAt(next_, request);
  next_ += static_cast<uint32_t>(request.count * request.bytes);
  return address;
}

uint32_t Space::TakeFromEnd(const SpaceRequest& request) {
  const uint64_t bytes = request.count * request.bytes;
  if (next_ + bytes > end_ - taken_from_end_) FailFull(next_, request);
  const uint32_t address = TakeAt(static_cast<uint32_t>(end_ - taken_from_end_ - bytes), request);
  taken_from_end_ += static_cast<uint32_t>(bytes);
  return address;
}

uint32_t Space::TakeAt(uint32_t address, const SpaceRequest& request) {
  if (MemoryOf(request.position) != memory_ || memory_ == isa::Memory::kGm) {
    Stop(isa::FaultKind::kParameter, "", "{}: that position is in {}, not in {}", Describe(request),
         isa::ManualName(MemoryOf(request.position)),
         memory_ == isa::Memory::kGm ? "an on-chip memory" : owner_);
  }
  if (address + request.count * request.bytes > end_ - taken_from_end_) FailFull(address, request);
  holders_.push_back({request, address, CurrentLine()});
  if (isa::Owner(memory_) == core::Target().core && request.kind != HolderKind::kPool) {
    for (uint64_t i = 0; i < request.count; ++i) {
      core::DeclareBuffer(memory_, static_cast<uint32_t>(address + i * request.bytes),
                          static_cast<uint32_t>(request.bytes), Name(request.kind));
    }
  }
  return address;
}

void Space::Rewind(uint32_t address) {
  std::erase_if(holders_, [&](const Holder& holder) { return holder.address >= address; });
  next_ = address;
  taken_from_end_ = 0;
}

void Space::FailFull(uint32_t address, const SpaceRequest& request) const {
  const uint64_t excess = address + request.count * request.bytes + taken_from_end_ - end_;
  std::string table;
  for (const Holder& holder : holders_) {
    const uint64_t end = holder.address + holder.request.count * holder.request.bytes;
    table += fmt::format("\n  {:>7}..{:<7} {}", holder.address, end, Describe(holder.request));
    if (holder.line != nullptr)
      table += fmt::format(" ({}:{})", holder.line->file, holder.line->line);
  }
  Stop(isa::FaultKind::kCapacity, "use smaller tiles or fewer buffers",
       "{} overflows by {} B: it holds {} B, and there is no room for a {}{}{}", owner_, excess,
       end_ - begin_, Describe(request), table.empty() ? "" : ". Who holds the space:", table);
}

}  // namespace aicsim::ascendc
