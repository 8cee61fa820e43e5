#include "sim/profile/profile.h"

#include <algorithm>

namespace aicsim::sim {
namespace {

using isa::Index;
using models::Cycles;

template <class Counts>
Cycles Mean(const LaunchProfile& launch, isa::Pipe pipe, Counts&& counts) {
  Cycles sum = 0;
  int cores = 0;
  for (const CoreProfile& core : launch.cores) {
    const PipeProfile& use = core.pipes[Index(pipe)];
    if (!counts(core) || (use.instructions == 0 && pipe != isa::Pipe::kScalar)) continue;
    sum += use.busy;
    ++cores;
  }
  return cores == 0 ? 0 : sum / cores;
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

Cycles LaunchProfile::MeanBusy(isa::Pipe pipe) const {
  return Mean(*this, pipe, [](const CoreProfile&) { return true; });
}

Cycles LaunchProfile::MeanBusy(isa::Pipe pipe, isa::CoreKind kind) const {
  return Mean(*this, pipe,
              [&](const CoreProfile& core) { return models::KindOf(core.core) == kind; });
}

uint64_t LaunchProfile::Bytes(isa::Memory from, isa::Memory to) const {
  uint64_t sum = 0;
  for (const CoreProfile& core : cores) sum += core.bytes[Index(from)][Index(to)];
  return sum;
}

void Profiler::OnLaunchBegin(const models::Kernel& kernel, uint32_t blocks) {
  cores_.assign(platform_.cube_cores * models::kCoresPerGroup, {});
  launches_.push_back({.kernel = kernel.name, .type = kernel.type, .blocks = blocks});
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
  ++launches_.back().instructions;
  if (event.description == nullptr) return;

  PipeProfile& pipe = core.pipes[Index(event.pipe)];
  Cycles& busy_until = running.busy_until[Index(event.pipe)];
  ++pipe.instructions;
  if (const Cycles end = event.end(); end > busy_until) {
    pipe.busy += end - std::max(event.start, busy_until);
    busy_until = end;
  }
  core.l2_hits += event.cost.l2_hits;
  core.l2_misses += event.cost.l2_misses;
  CountWork(event.description->work, core);
}

void Profiler::OnLaunchEnd(Cycles duration, bool completed) {
  LaunchProfile& launch = launches_.back();
  launch.completed = completed;
  launch.cycles = duration;
  launch.duration_us = platform_.Microseconds(duration);
  for (RunningCore& running : cores_) {
    if (!running.used) continue;
    CoreProfile& core = running.profile;
    core.end =
        std::max(core.end, *std::max_element(running.busy_until.begin(), running.busy_until.end()));
    launch.cores.push_back(core);
  }
}

}  // namespace aicsim::sim
