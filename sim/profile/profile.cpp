#include "sim/profile/profile.h"

#include <algorithm>

#include "isa/simt/activity.h"
#include "models/timing/vf/function_time.h"

namespace aicsim::sim {
namespace {

using isa::Index;
using models::Cycles;

using Kind = LaunchTotals::Kind;

Cycles Mean(std::span<const Kind> kinds, isa::Pipe pipe, decltype(&Kind::busy) sums = &Kind::busy) {
  Cycles sum = 0;
  int cores = 0;
  for (const Kind& kind : kinds) {
    sum += (kind.*sums)[Index(pipe)];
    cores += kind.users[Index(pipe)];
  }
  return cores == 0 ? 0 : sum / cores;
}

LaunchTotals Sum(const std::vector<CoreProfile>& cores) {
  LaunchTotals totals;
  CoreProfile all;
  for (const CoreProfile& core : cores) {
    Kind& kind = totals.kinds[Index(models::KindOf(core.core))];
    ++kind.cores;
    for (int pipe = 0; pipe < isa::kPipeCount; ++pipe) {
      if (core.pipes[pipe].instructions == 0 && pipe != Index(isa::Pipe::kScalar)) continue;
      ++kind.users[pipe];
      kind.busy[pipe] += core.pipes[pipe].busy;
      kind.unit_flag_wait[pipe] += core.pipes[pipe].unit_flag_wait;
    }
    for (int from = 0; from < isa::kMemoryCount; ++from) {
      for (int to = 0; to < isa::kMemoryCount; ++to) all.bytes[from][to] += core.bytes[from][to];
    }
    for (int type = 0; type < isa::kElementTypeCount; ++type)
      all.cube_multiply_adds[type] += core.cube_multiply_adds[type];
    totals.longest_core = std::max(totals.longest_core, core.end - core.begin);
  }
  for (int from = 0; from < isa::kMemoryCount; ++from) {
    for (int to = 0; to < isa::kMemoryCount; ++to) {
      if (const uint64_t bytes = all.bytes[from][to])
        totals.paths.push_back(
            {static_cast<isa::Memory>(from), static_cast<isa::Memory>(to), bytes});
    }
  }
  for (int type = 0; type < isa::kElementTypeCount; ++type) {
    if (const uint64_t count = all.cube_multiply_adds[type])
      totals.products.push_back({static_cast<isa::ElementType>(type), count});
  }
  return totals;
}

void CountWork(const isa::Work& work, CoreProfile& core) {
  if (const auto* transfer = std::get_if<isa::TransferWork>(&work)) {
    if (transfer->form == isa::TransferForm::kFill) return;
    core.bytes[Index(transfer->from)][Index(transfer->to)] +=
        transfer->from == isa::Memory::kGm ? transfer->source_bytes : transfer->target_bytes;
  } else if (const auto* cube = std::get_if<isa::CubeWork>(&work)) {
    core.cube_multiply_adds[Index(cube->type)] += uint64_t{cube->m} * cube->n * cube->k;
  } else if (const auto* vector = std::get_if<isa::VectorWork>(&work)) {
    core.vector_elements += vector->elements;
  }
}

}  // namespace

Cycles LaunchProfile::MeanBusy(isa::Pipe pipe) const { return Mean(totals.kinds, pipe); }

Cycles LaunchProfile::MeanBusy(isa::Pipe pipe, isa::CoreKind kind) const {
  return Mean({&totals.kinds[Index(kind)], 1}, pipe);
}

Cycles LaunchProfile::MeanUnitFlagWait(isa::Pipe pipe) const {
  return Mean(totals.kinds, pipe, &Kind::unit_flag_wait);
}

uint64_t LaunchProfile::Bytes(isa::Memory from, isa::Memory to) const {
  for (const LaunchTotals::Path& path : totals.paths) {
    if (path.from == from && path.to == to) return path.bytes;
  }
  return 0;
}

Cycles Elapsed(const std::vector<LaunchProfile>& launches) {
  return launches.empty() ? 0 : std::ranges::max_element(launches, {}, &LaunchProfile::end)->end();
}

void Profiler::OnLaunchBegin(const models::Kernel& kernel, uint32_t blocks) {
  cores_.assign(platform_.cube_cores * models::kCoresPerGroup, {});
  launch_ = {.kernel = kernel.name, .type = kernel.type, .blocks = blocks};
}

void Profiler::OnBlockBegin(models::CoreId core, const models::BlockPosition& /*position*/,
                            Cycles time) {
  RunningCore& running = cores_[core];
  if (running.used) return;
  running.used = true;
  running.profile = {.core = core, .begin = time, .end = time};
}

void Profiler::OnEvent(const models::Event& event) {
  RunningCore& running = cores_[event.core];
  CoreProfile& core = running.profile;
  core.pipes[Index(isa::Pipe::kScalar)].busy += event.scalar;
  if (event.kind == models::EventKind::kBlockEnd) {
    core.end = event.end();
    return;
  }
  ++launch_.instructions;
  if (event.description == nullptr) return;

  PipeProfile& pipe = core.pipes[Index(event.pipe)];
  Cycles& busy_until = running.busy_until[Index(event.pipe)];
  ++pipe.instructions;
  if (event.description->unit_flag != isa::UnitFlag::kOff) {
    const Cycles held = std::max(event.start - std::max(event.ready, busy_until), 0.0);
    pipe.unit_flag_wait += held;
    pipe.busy += held;
  }
  if (const Cycles end = event.end(); end > busy_until) {
    pipe.busy += end - std::max(event.start, busy_until);
    busy_until = end;
  }
  core.l2_hits += event.cost.l2_hits;
  core.l2_misses += event.cost.l2_misses;
  CountWork(event.description->work, core);
  if (const auto* threads = std::get_if<isa::SimtWork>(&event.description->work)) {
    using enum isa::Memory;  // Their data cache is a part of UB.
    launch_.simt_threads += threads->activity->threads;
    core.bytes[Index(kGm)][Index(kUb)] += threads->activity->gm_bytes_read;
    core.bytes[Index(kUb)][Index(kGm)] += threads->activity->gm_bytes_written;
  }
  if (event.function != nullptr) core.vector_elements += event.function->elements;
}

void Profiler::OnLaunchEnd(Cycles duration, bool completed) {
  launch_.completed = completed;
  launch_.cycles = duration;
  launch_.duration_us = platform_.Microseconds(duration);
  for (RunningCore& running : cores_) {
    if (!running.used) continue;
    CoreProfile& core = running.profile;
    core.end =
        std::max(core.end, *std::max_element(running.busy_until.begin(), running.busy_until.end()));
    launch_.cores.push_back(core);
  }
  launch_.totals = Sum(launch_.cores);
}

}  // namespace aicsim::sim
