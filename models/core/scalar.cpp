#include "models/core/scalar.h"

#include <fmt/core.h>

#include <cstring>
#include <new>
#include <utility>

#include "isa/errors.h"
#include "models/core/core.h"
#include "models/diagnosis/bounds.h"
#include "models/environment.h"

static AicsimCore host_context;
AicsimCore* aicsim_core = &host_context;

namespace aicsim::models {
namespace {

using isa::FaultKind;
using isa::Pipe;

constexpr size_t kStackBytes = size_t{1} << 20;
// The share of the cycle budget that may pass without progress.
constexpr double kStandstillShare = 0.01;

}  // namespace

ScalarUnit::ScalarUnit(const sc_core::sc_module_name& name, Core& core)
    : sc_module(name), core_(core), environment_(core.environment) {
  SC_THREAD(Run);
  set_stack_size(kStackBytes);
  sensitive << start_;
  dont_initialize();
}

void ScalarUnit::Start(const CoreProgram& program, const BlockPosition& position, Milestone start,
                       std::function<void(Milestone)> done) {
  program_ = &program;
  position_ = position;
  done_ = std::move(done);
  in_block_ = true;
  auto_syncs_ = environment_.kernel->auto_sync && core_.core_kind() == isa::CoreKind::kVector;
  auto_sync_.NoteBarrierAll();
  time_ = start.time;
  unreported_ = 0;
  if (start.event == kLaunchStart) {
    total_work_ = 0;
    sequence_ = 0;
  }
  next_budget_check_ = 0;
  running_since_ = start;
  context_ = {.tiling_key = environment_.kernel->tiling_key};
  block_local_.assign(program.block_local.begin(), program.block_local.end());
  start_.notify(environment_.Until(start.time));
}

void ScalarUnit::Run() {
  for (;; wait()) {
    core_.BeginBlock(position_, running_since_);
    Enter();
    RunProgram();
    Leave();
    in_block_ = false;
    std::exchange(done_, nullptr)(core_.pipe(Pipe::kScalar).free());
  }
}

void ScalarUnit::RunProgram() {
  landing_.signal = 0;
  if (sigsetjmp(landing_.jump, 0) != 0) {
    Halt({.kind = FaultKind::kCrash,
          .message = landing_.Describe(),
          .locations = {{landing_.site}}});
  }
  // Halting inside a handler would leave the host thread's exception state behind.
  Finding finding{.kind = FaultKind::kCrash};
  try {
    if (program_->entry) program_->entry();
    aicsim_core->frame = nullptr;
    EndBlock();
    return;
  } catch (const KernelFault& fault) {
    finding.kind = fault.kind();
    finding.message = fault.what();
  } catch (const std::exception& error) {
    finding.message = fmt::format("the kernel threw an exception: {}", error.what());
  }
  Halt(std::move(finding));
}

void ScalarUnit::EndBlock() {
  library_states_.clear();
  core_.data_cache.FlushAll();
  Submit(Prepare(EventKind::kBlockEnd, Pipe::kScalar, 0));
  Synchronize();
  environment_.last_progress = time_;
  core_.EndBlock();
}

// A block's __BLOCK_LOCAL__ variables are in place only while it runs; their first values between.
void ScalarUnit::Enter() {
  running_ = this;
  aicsim_core = &context_;
  context_.operations = 0;
  CrashGuard::LandAt(&landing_);
  std::swap_ranges(block_local_.begin(), block_local_.end(), program_->block_local.begin());
}

void ScalarUnit::Leave() {
  std::swap_ranges(block_local_.begin(), block_local_.end(), program_->block_local.begin());
  CrashGuard::LandAt(nullptr);
  aicsim_core = &host_context;
  running_ = nullptr;
}

template <class Wait>
void ScalarUnit::Yield(Wait&& wait_for) {
  Leave();
  wait_for();
  while (environment_.fault()) wait(start_);
  Enter();
}

void ScalarUnit::Synchronize() {
  const sc_core::sc_time left = environment_.Until(time_);
  if (left != sc_core::SC_ZERO_TIME) Yield([&] { wait(left); });
}

void ScalarUnit::Halt(Finding finding) {
  finding.core = CoreName(core_.id);
  environment_.Stop(std::move(finding));
  Leave();
  for (;;) wait(start_);
}

void ScalarUnit::Halt(FaultKind kind, std::string message, std::string hint) {
  Halt({.kind = kind,
        .message = std::move(message),
        .hint = std::move(hint),
        .locations = {{CurrentSite()}}});
}

void ScalarUnit::Report(isa::Severity severity, FaultKind kind, std::string message,
                        std::string hint) {
  environment_.findings.Add({.severity = severity,
                             .kind = kind,
                             .message = std::move(message),
                             .hint = std::move(hint),
                             .locations = {{CurrentSite()}},
                             .core = CoreName(core_.id)});
}

void ScalarUnit::Spend(Cycles cycles) {
  cycles += static_cast<double>(static_cast<int64_t>(std::exchange(context_.operations, 0))) *
            environment_.platform.scalar.operation_cycles;
  time_ += cycles;
  unreported_ += cycles;
  if (time_ > next_budget_check_) CheckBudget();
}

void ScalarUnit::CheckBudget() {
  const Cycles budget = environment_.cycle_budget;
  const Cycles standstill = budget * kStandstillShare;
  next_budget_check_ = time_ + standstill / 4;
  if (time_ <= standstill) return;
  Synchronize();
  constexpr const char* kHint =
      "check the loop's exit condition; if the kernel is meant to run this long, raise "
      "--cycle-budget";
  if (time_ > budget) {
    Halt(FaultKind::kDeadlock,
         fmt::format("the kernel is still running after its budget of {:.0f} cycles", budget),
         kHint);
  }
  if (time_ - environment_.last_progress > standstill) {
    Halt(FaultKind::kDeadlock,
         fmt::format(
             "endless loop or poll: for {:.0f} cycles, no core has ended a block or moved on in GM",
             standstill),
         kHint);
  }
}

void* ScalarUnit::BlockState(const void* key, void* (*make)(), void (*destroy)(void*)) {
  for (const LibraryState& entry : library_states_) {
    if (entry.key == key) return entry.state.get();
  }
  void* state = make();
  library_states_.push_back({key, {state, destroy}});
  return state;
}

Operation& ScalarUnit::Prepare(EventKind kind, Pipe pipe, Cycles issue_cycles) {
  Spend(issue_cycles);
  Operation& operation = environment_.operations.Take();
  const SiteId site = CurrentSite();
  // In place: assigning a temporary stalls the host on its fresh stores.
  new (&operation.event) Event{.kind = kind, .pipe = pipe, .core = core_.id, .site = site};
  return operation;
}

void ScalarUnit::StallUntil(const Milestone& milestone) {
  if (milestone.time <= time_) return;
  time_ = milestone.time;
  running_since_ = milestone;
}

void ScalarUnit::AwaitRoom(const PipeUnit& pipe) {
  while (!pipe.KnowsRoom()) {
    awaited_ = &pipe;
    Yield([this] { wait(resume_); });
  }
}

void ScalarUnit::ResumeIfReleased() {
  if (awaited_ == nullptr || !awaited_->KnowsRoom()) return;
  awaited_ = nullptr;
  resume_.notify();
}

void ScalarUnit::Submit(Operation& operation) {
  Event& event = operation.event;
  const bool holds_scalar = event.pipe == Pipe::kScalar;
  PipeUnit& pipe = core_.pipe(event.pipe);
  AwaitRoom(pipe);
  StallUntil(pipe.room());
  event.sequence = ++sequence_;
  event.cause = event.scalar_cause = running_since_.event;
  event.scalar = std::exchange(unreported_, 0);
  event.scalar_total = total_work_ += event.scalar;
  event.scalar_since = running_since_.time;
  event.issued = time_;
  pipe.Push(operation);
  core_.Advance();
  if (holds_scalar) {
    AwaitRoom(pipe);
    StallUntil(pipe.free());
  }
}

void ScalarUnit::Issue(const isa::InstructionType& type, const void* instruction) {
  Operation& operation =
      Prepare(EventKind::kInstruction, Pipe::kScalar, environment_.platform.scalar.issue_cycles);
  isa::Description& description = operation.description;
  description.Reset(core_.memories.target);
  type.describe(instruction, description);
  if (!core_.Has(description.pipe)) {
    description.Fail(
        FaultKind::kUnsupported,
        fmt::format("a {} core of architecture {} has no {} pipe", Name(core_.core_kind()),
                    environment_.platform.architecture, ManualName(description.pipe)));
  }
  for (isa::Description::Warning& warning : description.warnings)
    Report(isa::Severity::kWarning, warning.kind, std::move(warning.message));
  CheckBounds(description, environment_.gm, core_.id, operation.event.site, environment_.findings);

  operation.type = &type;
  operation.accesses = description.accesses;
  if (!environment_.timing_only) std::memcpy(operation.instruction, instruction, type.bytes);
  operation.touches_gm =
      std::any_of(description.accesses.begin(), description.accesses.end(),
                  [](const isa::Access& access) { return access.at.memory == isa::Memory::kGm; });
  operation.event.pipe = description.pipe;
  operation.event.description = &description;
  if (auto_syncs_) {
    const AutoSync::Needs needs = auto_sync_.Before(description);
    if (needs.flag_from_scalar) AutoFlag(Pipe::kScalar, description.pipe);
    if (needs.vector_barrier) SubmitSync(EventKind::kBarrier, Pipe::kVector, {}, true);
  }
  Submit(operation);
}

void ScalarUnit::SubmitSync(EventKind kind, Pipe pipe, Flag flag, bool automatic) {
  Operation& operation = Prepare(kind, pipe, environment_.platform.scalar.sync_cycles);
  operation.event.flag = flag;
  operation.event.automatic = automatic;
  if (environment_.drops_sync && environment_.drops_sync(operation.event))
    return environment_.operations.Return(operation);
  if (kind == EventKind::kSetFlag) core_.flags.IssueSet(operation.event, environment_.findings);
  if (kind == EventKind::kWaitFlag) core_.flags.IssueWait(operation.event);
  if (kind == EventKind::kLock) operation.ticket = core_.mutexes[flag.id].locks_issued++;
  Submit(operation);
}

void ScalarUnit::AutoFlag(Pipe from, Pipe to) {
  const Flag flag{from, to, Flags::kAutoSyncId};
  SubmitSync(EventKind::kSetFlag, from, flag, true);
  SubmitSync(EventKind::kWaitFlag, to, flag, true);
}

void ScalarUnit::AutoSyncScalar(const isa::Access& access) {
  if (!auto_syncs_) return;
  for (const Pipe pipe : {Pipe::kVector, Pipe::kMte2, Pipe::kMte3}) {
    if (auto_sync_.MustWaitFor(pipe, access)) AutoFlag(pipe, Pipe::kScalar);
  }
  if (access.writes()) auto_sync_.NoteScalarWrite(access);
}

bool ScalarUnit::AdmitsFlag(const char* call, Pipe from, Pipe to, int id) {
  if (!core_.Has(from) || !core_.Has(to)) return false;
  const int64_t ids = std::min<int64_t>(environment_.platform.sync.flag_ids, Flags::kAutoSyncId);
  if (id < 0 || id >= ids) {
    throw KernelFault(FaultKind::kFlag,
                      fmt::format("{}<{}>: event id {} is outside the range 0 to {}", call,
                                  EventName({from, to}), id, ids - 1));
  }
  return true;
}

// A flag from a pipe to itself is a barrier, and its wait is empty.
void ScalarUnit::SetFlag(Pipe from, Pipe to, int id) {
  if (!AdmitsFlag("SetFlag", from, to, id)) return;
  if (from == to) return Barrier(from);
  SubmitSync(EventKind::kSetFlag, from, {from, to, static_cast<uint8_t>(id)});
}

void ScalarUnit::WaitFlag(Pipe from, Pipe to, int id) {
  if (!AdmitsFlag("WaitFlag", from, to, id) || from == to) return;
  SubmitSync(EventKind::kWaitFlag, to, {from, to, static_cast<uint8_t>(id)});
}

void ScalarUnit::Barrier(Pipe pipe) {
  if (pipe == Pipe::kScalar)
    throw KernelFault(FaultKind::kParameter, "PipeBarrier: the scalar pipe has no barrier");
  if (!core_.Has(pipe)) return;
  if (pipe == Pipe::kVector) {
    // The vector pipe of 3510 orders itself, and its barrier compiles to nothing.
    if (environment_.platform.arch() == isa::Arch::k3510) return;
    auto_sync_.NoteVectorBarrier();
  }
  SubmitSync(EventKind::kBarrier, pipe, {});
}

void ScalarUnit::BarrierAll() {
  auto_sync_.NoteBarrierAll();
  SubmitSync(EventKind::kBarrierAll, Pipe::kScalar, {});
}

void ScalarUnit::CrossCoreFlag(EventKind kind, int mode, Pipe pipe, int id) {
  const bool is_2201 = environment_.platform.arch() == isa::Arch::k2201;
  const bool sets = kind == EventKind::kCrossCoreSet;
  const char* call = sets ? "CrossCoreSetFlag" : "CrossCoreWaitFlag";
  if (is_2201 && !sets) {
    mode = 0;
    pipe = Pipe::kScalar;
  }
  if (mode < 0 || (mode > 2 && (mode != 4 || is_2201))) {
    throw KernelFault(FaultKind::kParameter, fmt::format("{}: architecture {} has no mode {}", call,
                                                         environment_.platform.architecture, mode));
  }
  if (!core_.Has(pipe)) return;
  const int ids = mode == 4 && core_.core_kind() == isa::CoreKind::kCube ? 32 : 16;
  if (id < 0 || id >= ids) {
    Report(isa::Severity::kError, FaultKind::kFlag,
           fmt::format(
               "{}: flag id {} is outside the range 0 to {}, and the chip keeps only its low bits",
               call, id, ids - 1));
  }
  if (sets && (position_.type == KernelType::kVector || position_.type == KernelType::kCube)) {
    Report(
        isa::Severity::kError, FaultKind::kFlag,
        fmt::format("{}: a {}-only kernel has no cross-core hardware", call, Name(position_.type)),
        position_.type == KernelType::kVector ? "declare the kernel __mix__(0, 1)"
                                              : "declare the kernel __mix__(1, 0)");
  }
  SubmitSync(kind, pipe,
             {.id = static_cast<uint8_t>(id & (ids - 1)), .mode = static_cast<uint8_t>(mode)});
}

void ScalarUnit::MutexOperation(EventKind kind, Pipe pipe, int id) {
  const char* call = kind == EventKind::kLock ? "Mutex::Lock" : "Mutex::Unlock";
  if (environment_.platform.arch() == isa::Arch::k2201)
    throw KernelFault(FaultKind::kUnsupported,
                      fmt::format("{}: architecture 2201 has no mutexes", call));
  if (id < 0 || id >= Mutex::kIds) {
    throw KernelFault(FaultKind::kFlag, fmt::format("{}: id {} is outside the range 0 to {}", call,
                                                    id, Mutex::kIds - 1));
  }
  if (!core_.Has(pipe)) return;
  Mutex& mutex = core_.mutexes[id];
  if (kind == EventKind::kUnlock && ++mutex.unlocks_issued > mutex.locks_issued) {
    throw KernelFault(FaultKind::kFlag, fmt::format("{}: mutex {} is not locked", call, id));
  }
  SubmitSync(kind, pipe, {.id = static_cast<uint8_t>(id)});
}

}  // namespace aicsim::models
