#include "sim/checker/checker.h"

#include "isa/vector/clobber.h"
#include "sim/checker/gm_races.h"
#include "sim/checker/load_loop.h"
#include "sim/checker/local_history.h"
#include "sim/checker/undefined_flow.h"

namespace aicsim::sim {
namespace {

using models::EventKind;

Lane LaneOf(const models::Event& event, const isa::Access& access) {
  if (event.pipe != isa::Pipe::kScalar) return static_cast<Lane>(event.pipe);
  return access.writes() && access.at.memory != isa::Memory::kGm ? kScalarStoreLane
                                                                 : kScalarBlockingLane;
}

}  // namespace

struct Checker::Parts {
  Parts(const models::Platform& chip, const models::GlobalMemory& gm, CheckerMemory& memory,
        models::Findings& findings)
      : platform(chip),
        log(gm, memory.polling_sites, findings),
        gm_races(chip, gm, ordering, log),
        undefined(gm, memory.undefined_gm, findings) {}

  void VisitOnChip(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                   uint32_t epoch) {
    LocalHistory& history =
        on_chip[models::HolderOf(visitor.core, access.at)][Index(access.at.memory)];
    if (access.exact) [[likely]] {
      history.Visit(visitor, access, clock, epoch, conflicts);
    } else {
      // Of addresses that depend on data, only the first is fairly sure.
      history.Visit(visitor, {access.at, {1}, access.kind}, clock, epoch, conflicts);
    }
    if (!conflicts.empty()) LogConflicts(visitor, access);
  }

  [[gnu::noinline]] void LogConflicts(const Visitor& visitor, const isa::Access& access) {
    for (const Conflict& conflict : conflicts) {
      // The vector pipe keeps its own result registers in order, and a library its scratch space.
      const bool kept_in_order = access.at.memory == isa::Memory::kSpr ||
                                 isa::IsAnyOf(+isa::vector::Clobber::kName, visitor.instruction,
                                              conflict.earlier.instruction);
      if (kept_in_order && conflict.earlier.lane == visitor.lane) continue;
      log.Add(RaceLog::Trouble::kUnordered, conflict, visitor, access.at);
    }
    conflicts.clear();
  }

  void VisitAll(const models::Event& event, const Clock& clock) {
    const uint32_t epoch = ordering.Epoch(event.core, event.pipe);
    for (const isa::Access& access : event.description->accesses) {
      const Visitor visitor{event.description->name,
                            event.site,
                            static_cast<Stamp>(event.sequence),
                            static_cast<uint16_t>(event.core),
                            LaneOf(event, access),
                            access.kind};
      if (access.at.memory == isa::Memory::kGm) {
        gm_races.Visit(event, visitor, access, clock);
      } else {
        VisitOnChip(visitor, access, clock, epoch);
      }
    }
  }

  // Comes before any other event, so the pipe's clock is still that of the loop.
  void EndLoop() {
    if (loop_clock == nullptr) return;
    const uint32_t epoch = ordering.Epoch(loop.core, isa::Pipe::kMte1);
    for (const isa::Access& access : loop.accesses) {
      VisitOnChip({loop.name, loop.site, static_cast<Stamp>(loop.sequence),
                   static_cast<uint16_t>(loop.core), Index(isa::Pipe::kMte1), access.kind},
                  access, *loop_clock, epoch);
    }
    loop_clock = nullptr;
  }

  const models::Platform& platform;
  Ordering ordering;
  RaceLog log;
  GmRaces gm_races;
  UndefinedFlow undefined;
  std::vector<std::array<LocalHistory, isa::kMemoryCount>> on_chip;  // By core.
  std::vector<Conflict> conflicts;
  LoadLoop loop;
  const Clock* loop_clock = nullptr;  // Null while no loop is open.
};

Checker::Checker(const models::Platform& platform, const models::GlobalMemory& gm,
                 CheckerMemory& memory, models::Findings& findings)
    : parts_(std::make_unique<Parts>(platform, gm, memory, findings)) {}

Checker::~Checker() = default;

void Checker::OnLaunchBegin(const models::Kernel& kernel, uint32_t /*blocks*/) {
  Parts& parts = *parts_;
  const size_t cores = parts.platform.cube_cores * models::kCoresPerGroup;
  parts.ordering.BeginLaunch(parts.platform, kernel);
  parts.log.BeginLaunch(cores);
  parts.gm_races.BeginLaunch(cores);
  parts.undefined.BeginLaunch(cores, kernel.name);
  parts.on_chip.assign(cores, {});
}

void Checker::OnBuffer(models::CoreId core, const models::Buffer& buffer) {
  parts_->log.NoteBuffer(core, buffer);
}

void Checker::OnPolling(models::SiteId site) { parts_->log.NotePolling(site); }

void Checker::OnSteered(const models::Event& event) { parts_->undefined.OnInstruction(event); }

void Checker::OnEvent(const models::Event& event) {
  Parts& parts = *parts_;
  if (parts.loop_clock == nullptr || !parts.loop.Extend(event)) {
    parts.EndLoop();
    const Clock& clock = parts.ordering.Begin(event);
    if (event.description == nullptr) return;
    if (LoadLoop::CanStart(event)) {
      parts.loop.Start(event);
      parts.loop_clock = &clock;
    } else {
      parts.VisitAll(event, clock);
    }
  }
  if (event.kind == EventKind::kInstruction) {
    parts.ordering.EndInstruction(event);
    if (!event.description->steered) parts.undefined.OnInstruction(event);
  } else if (event.kind == EventKind::kScalarAccess) {
    parts.undefined.OnScalarAccess(event, parts.log.IsPolling(event.site));
  }
}

void Checker::OnClobber(const models::Event& event) {
  Parts& parts = *parts_;
  parts.EndLoop();
  parts.VisitAll(event, parts.ordering.Begin(event));
  parts.undefined.OnClobber(event);
}

void Checker::OnBlockEnd(models::CoreId core, const isa::Registers& /*registers*/) {
  for (LocalHistory& history : parts_->on_chip[core]) history.Clear();
  parts_->log.ForgetBuffers(core);
  parts_->undefined.Forget(core);
}

void Checker::OnLaunchEnd(models::Cycles /*duration*/, bool /*completed*/) {
  parts_->EndLoop();
  parts_->log.EndLaunch();
}

}  // namespace aicsim::sim
