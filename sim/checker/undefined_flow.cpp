#include "sim/checker/undefined_flow.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "isa/vector/indirect_mask.h"
#include "models/diagnosis/bounds.h"
#include "models/diagnosis/register_findings.h"
#include "sim/checker/register_calls.h"

namespace aicsim::sim {
namespace {

using isa::Access;
using isa::ByteRange;
using isa::Memory;
using isa::Severity;
using models::Event;

ByteRange HullOf(const Access& access) { return {access.begin(), access.end()}; }

// Whether one element of a source goes into results that also stand for others.
bool Mixes(const isa::Work& work) {
  const auto* vector = std::get_if<isa::VectorWork>(&work);
  if (vector == nullptr) return std::holds_alternative<isa::CubeWork>(work);
  return IsReduction(vector->op) ||
         IsAnyOf(vector->op, isa::VectorOp::kSort32, isa::VectorOp::kMrgSort);
}

// Calls visit(range) for each run of bytes that both touch.
template <class Visit>
void ForEachShared(const Access& a, const Access& b, Visit visit) {
  std::vector<ByteRange> left;
  isa::ForEachBurst(a.begin(), a.bursts, [&](uint64_t address, uint64_t length) {
    left.push_back({address, address + length});
  });
  while (!left.empty()) {
    const ByteRange range = left.back();
    left.pop_back();
    if (range.empty()) continue;
    const ByteRange shared =
        SharedBytes(range.begin, {range.end - range.begin}, b.begin(), b.bursts);
    if (shared.empty()) continue;
    visit(shared);
    left.insert(left.end(), {{range.begin, shared.begin}, {shared.end, range.end}});
  }
}

}  // namespace

void UndefinedFlow::BeginLaunch(size_t cores, const std::string& kernel) {
  kernel_ = kernel;
  cores_.resize(cores);
  for (size_t core = 0; core < cores; ++core) Forget(static_cast<models::CoreId>(core));
}

void UndefinedFlow::EndLaunch(bool completed) {
  if (!completed) {
    in_gm_.OnLaunchStopped();
    for (const RaceId race : races_) Confirm(race);
  }
  in_gm_.ReportRaces(races_, findings_);
  races_.clear();
  overruns_.clear();
  races_in_functions_.clear();
  spills_.clear();
}

void UndefinedFlow::Forget(models::CoreId core) {
  cores_[core].carried = {};
  for (int index = 1; index < isa::kMemoryCount; ++index) {
    const auto memory = static_cast<Memory>(index);
    if (Owner(memory) != models::KindOf(core)) continue;
    UndefinedBytes& bytes = cores_[core].memories[index];
    bytes.Clear();
    bytes.Assign({{0, UINT32_MAX}, NeverWritten(memory)});
  }
}

template <class Visit>
void UndefinedFlow::WithMemory(models::CoreId core, const isa::Operand& at, Visit&& visit) {
  at.memory == Memory::kGm ? visit(GmAt(at.address).undefined) : visit(OnChip(core, at));
}

template <class Visit>
void UndefinedFlow::ForEachUndefined(models::CoreId core, const Access& access, Visit&& visit) {
  WithMemory(core, access.at, [&](const auto& memory) {
    if (!memory.Meets(HullOf(access))) return;
    isa::ForEachBurst(access.begin(), access.bursts, [&](uint64_t address, uint64_t length) {
      memory.ForEach({address, address + length}, visit);
    });
  });
}

OriginId UndefinedFlow::AfterRead(OriginId id, const Event& event, const Access& access) {
  const Origin& before = origins_[id];
  const bool mixes = !before.mixer && Mixes(event.description->work);
  if (before.cause == Origin::Cause::kRacesOnly || (before.reader && !mixes)) return id;
  Origin after = before;
  if (!after.reader) after.reader = CallOf(event, access).site;
  if (mixes) after.mixer = event.site;
  return origins_.Add(after);
}

void UndefinedFlow::Define(const Event& event, const Access& access) {
  if (access.at.memory != Memory::kGm && !OnChip(event.core, access.at).Meets(HullOf(access)))
    return;
  pieces_.clear();
  AppendDefined(pieces_, access);
  SortAndJoin(pieces_);
  Write(event, access.at, pieces_);
}

void UndefinedFlow::Write(const Event& event, const isa::Operand& memory,
                          std::span<const Piece> pieces) {
  if (memory.memory != Memory::kGm) return OnChip(event.core, memory).Assign(pieces);
  UndefinedGm::Contents& gm = GmAt(memory.address);
  gm.is_written = true;
  gm.last_writer = event.site;
  if (gm.kernel != kernel_) gm.kernel = kernel_;
  if (std::ranges::all_of(pieces, [](const Piece& piece) { return piece.bits == 0; })) {
    if (gm.undefined.Meets({pieces.front().range.begin, pieces.back().range.end}))
      gm.undefined.Assign(pieces);
    return;
  }
  std::vector<Piece> marked(pieces.begin(), pieces.end());
  std::optional<OriginId> last;
  OriginId last_marked = 0;
  for (Piece& piece : marked) {
    if (piece.bits == 0) continue;
    if (std::exchange(last, piece.origin) != piece.origin) {
      Origin origin = origins_[piece.origin];
      origin.writer = event.site;
      last_marked = origins_.Add(origin);
    }
    piece.origin = last_marked;
  }
  gm.undefined.Assign(marked);
}

void UndefinedFlow::OnInstruction(const Event& event) {
  const isa::Description& instruction = *event.description;
  // Once a kernel's buffers have been filled, nearly every instruction ends here.
  const auto is_defined = [&](const Access& access) {
    return access.at.memory != Memory::kGm && !OnChip(event.core, access.at).Meets(HullOf(access));
  };
  if (instruction.unset != nullptr || !std::ranges::all_of(instruction.accesses, is_defined))
    Follow(event);
  if (!taints_.pieces.empty()) [[unlikely]]
    FollowTaints(event);
  if (!new_spills_.empty()) [[unlikely]]
    MarkSpills(event);
}

void UndefinedFlow::OnSteered(const Event& event) {
  const auto mask = event.memories != nullptr ? isa::vector::IndirectMaskOf(
                                                    *event.type, event.instruction, *event.memories)
                                              : std::nullopt;
  if (!mask) return OnInstruction(event);
  isa::Description description = *event.description;
  description.accesses.push_back(*mask);
  Event with_mask = event;
  with_mask.description = &description;
  OnInstruction(with_mask);
}

[[gnu::noinline]] void UndefinedFlow::Follow(const Event& event) {
  const isa::Description& instruction = *event.description;
  sources_.pieces.clear();
  sources_.unset_register.reset();
  if (instruction.unset != nullptr) {
    sources_.unset_register = origins_.Add({.cause = Origin::Cause::kUnsetRegister,
                                            .what = instruction.unset,
                                            .reader = SiteOfUnset(event)});
  }
  std::optional<OriginId> last;
  OriginId last_read = 0;
  for (size_t i = 0; i < instruction.accesses.size(); ++i) {
    if (FunctionOf(event) != nullptr) last.reset();
    const Access& access = instruction.accesses[i];
    // A write that is not exact leaves some of its bytes as they are.
    if (!access.reads() && access.exact) continue;
    ForEachUndefined(event.core, access, [&](Piece piece) {
      if (access.reads()) {
        if (IsOwnSpill(access, piece)) return;
        if (std::exchange(last, piece.origin) != piece.origin)
          last_read = AfterRead(piece.origin, event, access);
        piece.origin = last_read;
      }
      sources_.pieces.push_back({i, piece});
    });
  }
  if (sources_.pieces.empty() && !sources_.unset_register) {
    for (const Access& access : instruction.accesses) {
      if (access.writes()) Define(event, access);
    }
    return;
  }
  const ShadowRunner::Outcome& outcome = runner_.Run(event, sources_);
  for (const auto& [memory, pieces] : outcome.written) Write(event, memory, pieces);
  ReportAddress(event, outcome);
}

void UndefinedFlow::OnClobber(const Event& event) {
  const Access& access = event.description->accesses.front();
  const Origin origin{
      .cause = Origin::Cause::kClobbered, .what = access.name, .clobberer = event.site};
  OnChip(event.core, access.at).Assign({HullOf(access), origins_.Add(origin)});
}

// Values cannot be followed through the kernel's own code, so a load is where they are reported.
void UndefinedFlow::OnScalarAccess(const Event& event, bool is_poll) {
  const Access& access = event.description->accesses.front();
  std::optional<OriginId> loaded;
  if (access.reads()) {
    ForEachUndefined(event.core, access, [&](const Piece& piece) {
      const OriginId origin = AfterRead(piece.origin, event, access);
      loaded = origins_.Merge(loaded.value_or(origin), origin);
    });
  }
  if (access.carried) {
    Carried& carried = cores_[event.core].carried;
    if (std::exchange(carried.is_stored, access.writes()) && access.reads()) carried = {};
    if (loaded) carried.origin = origins_.Merge(carried.origin.value_or(*loaded), *loaded);
    loaded = carried.origin;
  } else if (loaded && !access.writes()) {
    is_poll
        ? ReportUse(event, *loaded, Severity::kError, "the scalar unit polls a value that comes")
        : ReportUse(event, *loaded, Severity::kWarning, "the scalar unit loads a value that comes");
  } else if (loaded) {
    in_gm_.UseRacesOf(*loaded);  // An atomic update also returns the old value.
  }
  if (!access.writes()) return;
  if (!access.carried) cores_[event.core].carried = {};
  if (!loaded) return Define(event, access);
  const Piece stored{HullOf(access), *loaded};
  Write(event, access.at, {&stored, 1});
}

void UndefinedFlow::OnThreadRead(const Event& event, const Access& access,
                                 const std::function<bool(ByteRange)>& is_own) {
  std::optional<OriginId> loaded;
  ForEachUndefined(event.core, access, [&](const Piece& piece) {
    if (is_own(piece.range)) return;
    const OriginId origin = AfterRead(piece.origin, event, access);
    loaded = origins_.Merge(loaded.value_or(origin), origin);
  });
  if (loaded) ReportUse(event, *loaded, Severity::kWarning, "a thread loads a value that comes");
}

void UndefinedFlow::ReportUse(const Event& event, OriginId id, Severity severity,
                              const std::string& use) {
  in_gm_.UseRacesOf(id);
  const Origin& origin = origins_[id];
  if (origin.cause == Origin::Cause::kRacesOnly) return;
  models::Finding finding{.severity = severity,
                          .kind = isa::FaultKind::kUninitialized,
                          .message = fmt::format("{} from {}", use, origin.Source()),
                          .hint = origin.Hint(),
                          .locations = {{event.site, "used here"}},
                          .core = models::CoreName(event.core)};
  origin.Locate(finding.locations);
  findings_.Add(std::move(finding));
}

void UndefinedFlow::ReportAddress(const Event& event, const ShadowRunner::Outcome& outcome) {
  if (!outcome.in_address) return;
  const auto call =
      outcome.address_call.value_or(isa::reg::Call{event.description->name, event.site});
  Event at_call = event;
  at_call.site = call.site;
  ReportUse(at_call, *outcome.in_address, Severity::kError,
            fmt::format("{} takes an address", call.name));
}

RaceId UndefinedFlow::AddPendingRace(models::Finding finding) {
  if (finding.kernel.empty()) finding.kernel = kernel_;
  return races_.emplace_back(in_gm_.AddRace(std::move(finding)));
}

void UndefinedFlow::Taint(const Event& event, const Access& read, const Access& write,
                          RaceId race) {
  in_gm_.CountRace(race);
  const std::vector<Access>& accesses = event.description->accesses;
  const auto holder = std::ranges::find_if(accesses, [&](const Access& access) {
    return access.reads() && access.at.memory == read.at.memory && access.begin() <= read.begin() &&
           read.end() <= access.end();
  });
  if (event.kind != models::EventKind::kInstruction || holder == accesses.end())
    return Confirm(race);
  const OriginId origin = origins_.Add({.races = {race}});
  ForEachShared(read, write, [&](ByteRange range) {
    taints_.pieces.push_back({static_cast<uint64_t>(holder - accesses.begin()), {range, origin}});
  });
  // Such an instruction has been followed already.
  if (event.description->steered && !taints_.pieces.empty()) FollowTaints(event);
}

void UndefinedFlow::FollowRace(const Event& event, const isa::reg::Problem& problem) {
  const auto [entry, is_new] =
      races_in_functions_.try_emplace({problem.site, problem.earlier_site});
  if (is_new) entry->second = AddPendingRace(models::FindingOf(problem, event.core));
  const RaceId race = entry->second;
  in_gm_.CountRace(race);
  // Nothing is followed without data, or in the registers of a function that goes on.
  if (event.memories == nullptr || FunctionOf(event)->kept != nullptr) return Confirm(race);
  const ShadowRunner::Outcome& outcome =
      runner_.Run(event, {.race = &problem, .raced = origins_.Add({.races = {race}})});
  for (const auto& [memory, pieces] : outcome.written) AddTaints(event, memory, pieces);
  ReportAddress(event, outcome);
}

// Adds to what the instruction's other sources have left undefined.
[[gnu::noinline]] void UndefinedFlow::FollowTaints(const Event& event) {
  const ShadowRunner::Outcome& outcome = runner_.Run(event, taints_);
  taints_.pieces.clear();
  for (const auto& [memory, pieces] : outcome.written) AddTaints(event, memory, pieces);
  ReportAddress(event, outcome);
}

void UndefinedFlow::AddTaints(const Event& event, const isa::Operand& at,
                              std::span<const Piece> taints) {
  pieces_.clear();
  for (const Piece& taint : taints) {
    if (taint.bits == 0) continue;
    uint64_t done = taint.range.begin;
    WithMemory(event.core, at, [&](const auto& memory) {
      memory.ForEach(taint.range, [&](const Piece& old) {
        Append(pieces_,
               {{std::exchange(done, old.range.end), old.range.begin}, taint.origin, taint.bits});
        Append(pieces_,
               {old.range, origins_.Merge(old.origin, taint.origin), old.bits | taint.bits});
      });
    });
    Append(pieces_, {{done, taint.range.end}, taint.origin, taint.bits});
  }
  if (!pieces_.empty()) Write(event, at, pieces_);
}

RaceId UndefinedFlow::OverrunOf(const Event& event, const Access& access) {
  const auto [entry, is_new] = overruns_.try_emplace({event.site, std::string(access.name)});
  if (!is_new) return entry->second;
  return entry->second = AddPendingRace(
             {.kind = isa::FaultKind::kOutOfBounds,
              .message = fmt::format(
                  "{}: {} {} past where its tensor ends, and those bytes are used",
                  event.description->name, access.writes() ? "writes" : "reads", access.name),
              .hint = "check the count and strides against the tensor's size",
              .locations = {{event.site}},
              .core = models::CoreName(event.core)});
}

bool UndefinedFlow::IsOwnSpill(const Access& access, const Piece& piece) const {
  return !spills_.empty() && models::PassesTensor(access) &&
         spills_.contains({models::EndOfTensor(access), piece.origin});
}

void UndefinedFlow::FollowOverrun(const Event& event, const Access& access) {
  const RaceId overrun = OverrunOf(event, access);
  if (event.kind != models::EventKind::kInstruction || event.memories == nullptr)
    return Confirm(overrun);
  const ByteRange beyond{models::EndOfTensor(access), access.end()};
  const auto bytes = [](uint64_t begin, uint64_t end) {
    return Access{.at = {.address = begin, .memory = Memory::kUb}, .bursts = {end - begin}};
  };
  if (access.writes()) {
    in_gm_.CountRace(overrun);
    const OriginId mark = origins_.Add({.races = {overrun}});
    spills_.emplace(beyond.begin, mark);
    ForEachShared(access, bytes(beyond.begin, beyond.end),
                  [&](ByteRange range) { new_spills_.push_back({range, mark}); });
    if (event.description->steered) MarkSpills(event);
    return;
  }
  std::vector<ByteRange> spared = {{beyond.end, beyond.end}};
  OnChip(event.core, access.at).ForEach(beyond, [&](const Piece& piece) {
    if (IsOwnSpill(access, piece)) spared.push_back(piece.range);
  });
  // Marks go by address, so they would spoil the sound part of a source that lies out there. If
  // that one overruns too, its own marks stand for both.
  for (const Access& other : event.description->accesses) {
    if (other.reads() && other.at.memory == Memory::kUb && models::PassesTensor(other))
      spared.push_back({other.begin(), models::EndOfTensor(other)});
  }
  std::ranges::sort(spared, {}, &ByteRange::begin);
  uint64_t done = beyond.begin;
  for (const ByteRange& range : spared) {
    const uint64_t end = std::min(range.begin, beyond.end);
    if (done < end) Taint(event, access, bytes(done, end), overrun);
    done = std::max(done, range.end);
  }
}

[[gnu::noinline]] void UndefinedFlow::MarkSpills(const Event& event) {
  for (const Piece& spill : new_spills_) AddTaints(event, {.memory = Memory::kUb}, {&spill, 1});
  new_spills_.clear();
}

}  // namespace aicsim::sim
