#include "sim/checker/undefined_flow.h"

#include <fmt/core.h>

#include <cstring>

#include "isa/arithmetic.h"

namespace aicsim::sim {
namespace {

using isa::Access;
using isa::ByteRange;
using isa::Memory;
using isa::VectorOp;
using models::Event;

// Each result comes from the sources' elements of the same position.
constexpr bool IsLanewise(VectorOp op) {
  using enum VectorOp;
  return IsAnyOf(op, kAdd, kSub, kMul, kDiv, kMax, kMin, kAnd, kOr, kAddRelu, kSubRelu, kMulAddDst,
                 kFusedMulAdd, kFusedMulAddRelu, kAxpy, kAdds, kMuls, kMaxs, kMins, kLeakyRelu,
                 kShiftLeft, kShiftRight, kAbs, kRelu, kNot, kExp, kLn, kSqrt, kRsqrt, kReciprocal,
                 kCopy);
}

// How positions in an operand map to positions in the result.
enum class Spread : uint8_t { kWhole, kSamePlace, kScaled, kReduced };

Spread SpreadOf(const isa::Work& work) {
  if (const auto* transfer = std::get_if<isa::TransferWork>(&work)) {
    const auto by_rows = [](Memory memory) {
      return memory == Memory::kGm || memory == Memory::kUb;
    };
    return transfer->form == isa::TransferForm::kPlain && by_rows(transfer->from) &&
                   by_rows(transfer->to)
               ? Spread::kSamePlace
               : Spread::kWhole;
  }
  const auto* vector = std::get_if<isa::VectorWork>(&work);
  if (vector == nullptr) return Spread::kWhole;
  if (IsLanewise(vector->op)) return Spread::kSamePlace;
  if (vector->op == VectorOp::kCast || vector->op == VectorOp::kBrcb) return Spread::kScaled;
  return IsReduction(vector->op) ? Spread::kReduced : Spread::kWhole;
}

bool SameOperand(const Access& access, const char* operand) {
  return std::strcmp(access.name, operand) == 0;
}

// A selection may never pick from the operand that is undefined.
bool Selects(const isa::Work& work) {
  const auto* vector = std::get_if<isa::VectorWork>(&work);
  return vector != nullptr && vector->op == VectorOp::kSelect;
}

}  // namespace

void UndefinedFlow::BeginLaunch(size_t cores, const std::string& kernel) {
  kernel_ = kernel;
  on_chip_.resize(cores);
  for (size_t core = 0; core < cores; ++core) Forget(static_cast<models::CoreId>(core));
}

void UndefinedFlow::Forget(models::CoreId core) {
  for (int memory = 1; memory < isa::kMemoryCount; ++memory) {
    UndefinedBytes& bytes = on_chip_[core][memory];
    bytes.Clear();
    if (memory != Index(Memory::kSpr) && Owner(static_cast<Memory>(memory)) == models::KindOf(core))
      bytes.Mark({0, UINT32_MAX}, {});
  }
}

inline UndefinedBytes& UndefinedFlow::BytesOf(models::CoreId core, const Access& access) {
  if (access.at.memory == Memory::kGm) return GmAt(access.begin()).undefined;
  return on_chip_[models::HolderOf(core, access.at)][Index(access.at.memory)];
}

bool UndefinedFlow::MayBeUndefined(models::CoreId core, const Access& access) {
  const ByteRange hull{access.begin(), access.end()};
  if (access.at.memory != Memory::kGm) return BytesOf(core, access).Meets(hull);
  const Gm& gm = GmAt(hull.begin);
  return hull.begin < gm.written.begin || hull.end > gm.written.end || gm.undefined.Meets(hull);
}

template <class Visit>
void UndefinedFlow::ForEachUndefined(models::CoreId core, const Access& access, ByteRange burst,
                                     Visit&& visit) {
  if (access.at.memory != Memory::kGm) return BytesOf(core, access).ForEach(burst, visit);
  const Gm& gm = GmAt(access.begin());
  if (burst.begin < gm.written.begin) visit(Piece{Intersect(burst, {0, gm.written.begin})});
  gm.undefined.ForEach(burst, visit);
  if (burst.end > gm.written.end) visit(Piece{Intersect(burst, {gm.written.end, UINT64_MAX})});
}

void UndefinedFlow::Define(models::CoreId core, const Access& access) {
  const ByteRange hull{access.begin(), access.end()};
  if (access.at.memory == Memory::kGm) {
    Gm& gm = GmAt(hull.begin);
    gm.written = models::Hull(gm.written, hull);
  }
  UndefinedBytes& bytes = BytesOf(core, access);
  if (access.kind == isa::AccessKind::kAtomic || !bytes.Meets(hull)) return;
  // A cube core's instructions count whole operands only, so its gaps need not be kept.
  const bool by_hull =
      access.at.memory != Memory::kGm && Owner(access.at.memory) == isa::CoreKind::kCube;
  if (by_hull || access.bursts.bytes() == access.bursts.span()) return bytes.Define(hull);
  isa::ForEachBurst(hull.begin, access.bursts, [&](uint64_t address, uint64_t length) {
    bytes.Define({address, address + length});
  });
}

// Adds to of_result_ what the undefined bytes of one operand make undefined.
void UndefinedFlow::Trace(const Event& event, const char* operand, uint64_t result_bytes) {
  const isa::Description& instruction = *event.description;
  Spread spread = SpreadOf(instruction.work);
  of_operand_.clear();
  uint64_t bytes = 0;
  uint64_t undefined = 0;
  for (const Access& access : instruction.accesses) {
    if (!access.reads() || !SameOperand(access, operand)) continue;
    if (!access.exact) spread = Spread::kWhole;
    if (spread == Spread::kWhole && !MayBeUndefined(event.core, {access.at, {1}})) return;
    isa::ForEachBurst(access.begin(), access.bursts, [&](uint64_t address, uint64_t length) {
      ForEachUndefined(event.core, access, {address, address + length}, [&](Piece piece) {
        if (!piece.from.was_read) piece.from = {true, access.at.memory, event.site};
        piece.from.writer = event.site;
        piece.range = {piece.range.begin - address + bytes, piece.range.end - address + bytes};
        undefined += piece.range.end - piece.range.begin;
        of_operand_.push_back(piece);
      });
      bytes += length;
    });
  }
  if (undefined == bytes)
    return of_result_.push_back({{0, result_bytes}, of_operand_.front().from});
  if (spread == Spread::kWhole || (spread == Spread::kSamePlace && bytes != result_bytes)) return;
  const uint64_t unit =
      spread == Spread::kReduced ? Bytes(std::get<isa::VectorWork>(instruction.work).type) : 1;
  for (const Piece& piece : of_operand_) {
    of_result_.push_back({{piece.range.begin * result_bytes / bytes / unit * unit,
                           RoundUp(CeilDiv(piece.range.end * result_bytes, bytes), unit)},
                          piece.from});
  }
}

void UndefinedFlow::MarkResult(const Event& event) {
  std::sort(of_result_.begin(), of_result_.end(),
            [](const Piece& a, const Piece& b) { return a.range.begin < b.range.begin; });
  uint64_t offset = 0;
  auto first = of_result_.begin();
  for (const Access& access : event.description->accesses) {
    if (!access.writes() || access.at.memory == Memory::kSpr) continue;
    UndefinedBytes& bytes = BytesOf(event.core, access);
    if (access.at.memory == Memory::kGm) GmAt(access.begin()).kernel = kernel_;
    isa::ForEachBurst(access.begin(), access.bursts, [&](uint64_t address, uint64_t length) {
      while (first != of_result_.end() && first->range.end <= offset) ++first;
      for (auto piece = first;
           access.exact && piece != of_result_.end() && piece->range.begin < offset + length;
           ++piece) {
        const ByteRange part = Intersect(piece->range, {offset, offset + length});
        if (!part.empty())
          bytes.Mark({part.begin - offset + address, part.end - offset + address}, piece->from);
      }
      offset += length;
    });
  }
}

void UndefinedFlow::OnInstruction(const Event& event) {
  const std::vector<Access>& accesses = event.description->accesses;
  // Once a kernel's buffers have been filled, nearly every instruction ends here.
  const auto is_defined = [&](const Access& access) {
    return access.at.memory != Memory::kGm &&
           !BytesOf(event.core, access).Meets({access.begin(), access.end()});
  };
  if (!std::ranges::all_of(accesses, is_defined)) Follow(event);
}

[[gnu::noinline]] void UndefinedFlow::Follow(const Event& event) {
  const std::vector<Access>& accesses = event.description->accesses;
  of_result_.clear();
  const char* traced = nullptr;
  for (const Access& access : accesses) {
    if (!access.reads() || !MayBeUndefined(event.core, access) || Selects(event.description->work))
      continue;
    if (traced != nullptr && SameOperand(access, traced)) continue;
    uint64_t result_bytes = 0;
    for (const Access& result : accesses)
      result_bytes +=
          result.writes() && result.at.memory != Memory::kSpr ? result.bursts.bytes() : 0;
    traced = access.name;
    Trace(event, traced, result_bytes);
  }
  for (const Access& access : accesses) {
    if (access.writes()) Define(event.core, access);
  }
  if (!of_result_.empty()) MarkResult(event);
}

void UndefinedFlow::OnClobber(const Event& event) {
  const Access& access = event.description->accesses.front();
  BytesOf(event.core, access).Mark({access.begin(), access.end()}, {});
}

// Values cannot be followed through the kernel's own code, so a load is where they are reported.
void UndefinedFlow::OnScalarAccess(const Event& event, bool is_poll) {
  const Access& access = event.description->accesses.front();
  if (access.writes()) return Define(event.core, access);
  if (is_poll || !MayBeUndefined(event.core, access)) return;
  of_result_.clear();
  Trace(event, access.name, access.bursts.length);
  if (of_result_.empty()) return;
  const Provenance& from = of_result_.front().from;
  models::Finding finding{
      .severity = isa::Severity::kWarning,
      .kind = isa::FaultKind::kUninitialized,
      .message = fmt::format(
          "the scalar unit loads a value that comes from {} bytes which nothing has written",
          ManualName(from.memory)),
      .hint = "write the buffer first, or check the index",
      .locations = {{event.site, "loaded here"}},
      .core = models::CoreName(event.core)};
  if (from.reader != event.site)
    finding.locations.push_back({from.reader, "never-written bytes are read here"});
  findings_.Add(std::move(finding));
}

}  // namespace aicsim::sim
