#include "sim/explain/totals.h"

#include <utility>

#include "models/diagnosis/source_places.h"

namespace aicsim::explain {

namespace {

using models::Penalty;

bool IsWaitForMemory(Penalty penalty) {
  return penalty == Penalty::kL2Miss || penalty == Penalty::kSameAddress ||
         penalty == Penalty::kSharedBandwidth;
}

}  // namespace

Totals::Totals(const Recording& recording, const Launch& launch)
    : operations(recording.operations().size()),
      cores(recording.core_count()),
      origins_(launch.events) {
  constexpr double kTypicalBytesPerCycle = 128;
  for (timeline::OperationId id = 0; id < operations.size(); ++id) {
    const timeline::Operation& operation = recording.operations()[id];
    for (int memory = 0; memory < isa::kMemoryCount; ++memory) {
      operations[id].size +=
          static_cast<double>(operation.bytes_read[memory] + operation.bytes_written[memory]) /
          kTypicalBytesPerCycle;
    }
  }
  for (const timeline::BlockStart& block : launch.first_blocks) {
    cores[block.core] = {.begin = block.time, .end = block.time};
    ++cores_used[isa::Index(models::KindOf(block.core))];
  }
}

void Totals::NoteAwaited(models::EventId id, const Record& wait) {
  OperationTotals& operation = operations[wait.operation];
  const Origin* signal = origins_.Find(wait.after[0], id);
  if (signal == nullptr) return;
  if (signal->pipe != isa::Pipe::kScalar) cores[wait.core].in_a_row[isa::Index(wait.pipe)] = false;
  if (signal->pipe == isa::Pipe::kMte3 && wait.pipe == isa::Pipe::kMte2)
    cores[wait.core].wait_for_stores = wait.operation;
  if (wait.stall <= operation.longest_stall) return;
  operation.longest_stall = wait.stall;
  operation.awaited_pipe = signal->pipe;
  operation.awaits_other_kind = signal->core_kind != models::KindOf(wait.core);
}

void Totals::Add(models::EventId id, const Record& record) {
  OperationTotals& operation = operations[record.operation];
  CoreTotals& core = cores[record.core];
  origins_[id] = {record.pipe, models::KindOf(record.core)};
  if (timeline::IsWait(record.kind)) NoteAwaited(id, record);
  if (RoleOf(record.kind) == models::Role::kBarrierAll) core.in_a_row = {};
  ++operation.events;
  operation.scalar += record.scalar;
  operation.stall += record.stall;
  core.work += record.scalar;
  core.end = std::max(core.end, record.end());
  if (record.kind == models::EventKind::kBlockEnd && record.end() >= last_end) {
    last_end = record.end();
    last_event = id;
  }
  if (record.kind == models::EventKind::kBlockEnd) core.waits_since_work.clear();
  if (!timeline::IsWork(record.kind)) {
    const bool waits = timeline::IsWait(record.kind) || timeline::IsBarrier(record.kind);
    if (waits && !operation.holds_up_work &&
        std::ranges::count(core.waits_since_work, record.operation) == 0) {
      core.waits_since_work.push_back(record.operation);
    }
    return;
  }
  for (const timeline::OperationId wait : core.waits_since_work)
    operations[wait].holds_up_work = true;
  core.waits_since_work.clear();
  const auto previous = std::exchange(core.last_work[isa::Index(record.pipe)], record.operation);
  if (std::exchange(core.in_a_row[isa::Index(record.pipe)], true)) ++operation.in_a_row;
  if (operation.events == 1) operation.previous_in_pipe = previous;
  if (record.pipe == isa::Pipe::kMte2) operation.wait_for_stores = core.wait_for_stores;
  if (record.l2_service > 0 && isa::IsAnyOf(record.pipe, isa::Pipe::kFixpipe, isa::Pipe::kMte3))
    ++core.stores[record.operation];
  operation.l2_hits += record.l2_hits;
  operation.busy += record.duration();
  operation.occupancy += record.occupancy;
  operation.l2_misses += record.l2_misses;
  operation.l2_service += record.l2_service;
  operation.hbm_service += record.hbm_service;
  if (core.first_gm_answer > 0) core.later_walks += record.lost[isa::Index(Penalty::kTableWalk)];
  if (record.l2_service > 0 && core.first_gm_answer == 0) core.first_gm_answer = record.end();
  core.work += operation.size;

  // Transfers of one pipe wait for memory side by side, and the pipe loses that time only once.
  Cycles& busy_until = core.busy_until[isa::Index(record.pipe)];
  const Cycles alone = std::clamp(record.end() - busy_until, 0.0, record.duration());
  const double share = alone < record.duration() ? alone / record.duration() : 1;
  busy_until = std::max(busy_until, record.end());
  for (int i = 0; i < models::kPenaltyCount; ++i)
    operation.lost[i] += record.lost[i] * (IsWaitForMemory(static_cast<Penalty>(i)) ? share : 1);
}

Cycles Totals::GmTime() const {
  // In a MIX kernel one kind of core may start much later, and the other has the traffic till then.
  Cycles earliest = 0;
  for (const isa::CoreKind kind : {isa::CoreKind::kCube, isa::CoreKind::kVector}) {
    std::vector<Cycles> answers;
    for (models::CoreId core = 0; core < std::ssize(cores); ++core) {
      const Cycles answer = cores[core].first_gm_answer + cores[core].later_walks;
      if (models::KindOf(core) == kind && answer > 0) answers.push_back(answer);
    }
    if (answers.empty()) continue;
    // Cores reach GM one after another, and a quarter of them can nearly fill HBM.
    const auto quartile = answers.begin() + (std::ssize(answers) - 1) / 4;
    std::ranges::nth_element(answers, quartile);
    earliest = earliest == 0 ? *quartile : std::min(earliest, *quartile);
  }
  return last_end - earliest;
}

models::SiteId LineIds::operator()(models::SiteId site) {
  const std::vector<models::SourceLine>& stack = models::CallStack(site);
  if (stack.empty()) return models::kUnknownSite;
  const models::SourceLine* caller = models::LibraryCaller(site);
  const Line from = caller == nullptr ? Line() : Line(caller->file, caller->line);
  return ids_.try_emplace({{stack[0].file, stack[0].line}, from}, site).first->second;
}

}  // namespace aicsim::explain
