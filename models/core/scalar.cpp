#include "models/core/scalar.h"

#include <fmt/core.h>

#include <cstring>
#include <new>
#include <utility>

#include "isa/errors.h"
#include "models/diagnosis/bounds.h"
#include "models/timing/cost_laws.h"

namespace aicsim::models {
namespace {

using isa::FaultKind;

constexpr size_t kStackBytes = size_t{1} << 20;
// The share of the cycle budget that may pass without progress.
constexpr double kStandstillShare = 0.001;

}  // namespace

Scalar::Scalar(const sc_core::sc_module_name& name, Environment& environment)
    : Pipe(name, environment, isa::Pipe::kScalar), data_cache_(*this), instruction_cache_(*this) {
  SC_THREAD(Run);
  set_stack_size(kStackBytes);
  sensitive << resume_;
  dont_initialize();
}

void Scalar::end_of_elaboration() {
  Pipe::end_of_elaboration();
  core_ = interlock->core();
  queue_of_[Index(isa::Pipe::kScalar)] = this;
  for (int i = 0; i < queues.size(); ++i) queue_of_[Index(queues[i]->which())] = queues[i];
  for (int i = 0; i < debug.size(); ++i) Reach(*debug[i], *debug[i]);
}

void Scalar::Start(Launch& launch, const BlockPosition& position, Milestone start,
                   std::function<void(Milestone)> done) {
  interlock->BeginBlock();
  for (Pipe* pipe : interlock->pipes()) pipe->BeginBlock(launch, start);
  kernel_.Load(launch.kernel(), target().core);
  instruction_cache_.BeginBlock();
  position_ = position;
  registers_.is_set = {};
  done_ = std::move(done);
  auto_syncs_ = launch.kernel().auto_sync && target().core == isa::CoreKind::kVector;
  auto_sync_.NoteBarrierAll();
  time_ = start.time;
  unreported_ = own_work_ = stalled_ = 0;
  mask_writes_ = 0;
  data_cache_.BeginBlock();
  if (start.event == kLaunchStart) {
    total_work_ = 0;
    sequence_ = clobbers_ = 0;
  }
  next_budget_check_ = 0;
  running_since_ = start;
  environment().timebase.Notify(resume_, launch.ChipTime(start.time));
}

void Scalar::Abort() {
  aborted_ = true;
  resume_.cancel();
  awaited_ = nullptr;
  l2->Cancel(*this);
  interlock->Reset();
  for (Pipe* pipe : interlock->pipes()) pipe->Reset();
  kernel_.DropLibraryState();
  recorder_.Reset();
  registers_ = {};
  modes_left_ = {};
  data_cache_.Discard();
}

void Scalar::WakeWaiters() {
  for (Pipe* pipe : interlock->pipes()) {
    if (pipe->head() != nullptr && pipe->head()->event.kind == EventKind::kCrossCoreWait)
      interlock->wake().notify(sc_core::SC_ZERO_TIME);
  }
}

void Scalar::Run() {
  sigsetjmp(restart_, 0);
  for (;; wait()) {
    aborted_ = false;
    for (Observer* observer : launch().observers()) observer->OnBlockBegin(core_, position_, time_);
    running_ = this;
    kernel_.Enter();
    RunBlock();
    kernel_.Leave();
    running_ = nullptr;
    std::exchange(done_, nullptr)(clock().free());
  }
}

// After a fault, only the start of the core's next block wakes it.
void Scalar::Yield() {
  kernel_.Leave();
  running_ = nullptr;
  do {
    wait();
    if (aborted_) siglongjmp(restart_, 1);
  } while (launch().fault());
  running_ = this;
  kernel_.Enter();
}

void Scalar::RunBlock() {
  CrashLanding& landing = kernel_.landing();
  if (sigsetjmp(landing.jump, 0) != 0)
    Halt({.kind = FaultKind::kCrash, .message = landing.Describe(), .locations = {{landing.site}}});
  // Halting inside a handler would leave the host thread's exception state behind.
  Finding finding{.kind = FaultKind::kCrash};
  try {
    kernel_.Call();
    FinishBlock();
    return;
  } catch (const KernelFault& fault) {
    finding.kind = fault.kind();
    finding.message = fault.what();
  } catch (const std::exception& error) {
    finding.message = fmt::format("the kernel threw an exception: {}", error.what());
  }
  Halt(std::move(finding));
}

void Scalar::FinishBlock() {
  data_cache_.FlushAll();
  Submit(Prepare(EventKind::kBlockEnd, isa::Pipe::kScalar, 0));
  Synchronize();
  launch().progress().NoteBlockEnd(time_);
  interlock->flags().EndBlock(core_, launch().findings());
  modes_left_.EndBlock(registers_, core_, launch().findings());
  for (Pipe* pipe : interlock->pipes()) pipe->EndBlock();
  for (Observer* observer : launch().observers()) observer->OnBlockEnd(core_, registers_);
}

void Scalar::Synchronize() {
  Timebase& timebase = environment().timebase;
  if (timebase.HasCome(launch().ChipTime(time_))) return;
  timebase.Notify(resume_, launch().ChipTime(time_));
  Yield();
}

Cycles Scalar::ReachGm(const isa::Access& line) {
  Spend(0);
  l2->Submit({.core = core_, .accesses = {&line, 1}, .start = launch().ChipTime(time_)}, *this);
  Yield();
  return gm_stall_;
}

Cycles Scalar::Translate(isa::ByteRange mapping) {
  Synchronize();
  const Cycles now = launch().ChipTime(time_);
  return time_ + (environment().translation.Ready(core_, mapping, now) - now);
}

// The walk is an event of its own, so that no advice takes it for the kernel's scalar work.
void Scalar::LoadArguments() {
  if (const Cycles walk = Translate(Translation::kArguments) - time_; walk > 0) {
    Operation& operation = Prepare(EventKind::kCacheFill, isa::Pipe::kScalar, 0);
    operation.description.Reset(target());
    operation.description.name = "argument load";
    operation.description.pipe = isa::Pipe::kScalar;
    operation.event.description = &operation.description;
    operation.event.cost.occupancy = walk;
    gm_walk_ = static_cast<float>(walk);
    Submit(operation);
  }
  Stall(environment().platform.scalar.argument_cycles);
}

Cycles Scalar::WaitForUb() {
  // Instructions that wait for a transfer have no times yet.
  if (queue_of_[Index(isa::Pipe::kVector)]->head() != nullptr) Synchronize();
  return own_ub()->VectorPause(time_) - time_;
}

// A cycle of work stands for an instruction. More of the kernel's own, with no call, is a loop. So
// is more in all than a library's longest set-up: calls that issue nothing can be in a loop too.
void Scalar::FetchCode(const Event& event) {
  constexpr Cycles kLongestStretch = 96;
  constexpr Cycles kLongestPiece = 1024;
  const Cycles in_loops = std::max(std::exchange(own_work_, 0) - kLongestStretch, 0.0);
  const auto instructions = static_cast<uint64_t>(
      std::clamp(unreported_ - in_loops - std::exchange(stalled_, 0), 0.0, kLongestPiece));
  const Cycles stall = instruction_cache_.Run(event, instructions);
  time_ += stall;
  unreported_ += stall;
}

void Scalar::OnServed(const GmAnswer& answer) {
  gm_stall_ = answer.cost.occupancy;
  gm_walk_ = answer.cost.lost[isa::Index(Penalty::kTableWalk)];
  resume_.notify();
}

void Scalar::Halt(Finding finding) {
  finding.core = CoreName(core_);
  launch().Stop(std::exchange(finding, {}));
  for (;;) Yield();
}

void Scalar::Halt(FaultKind kind, std::string message, std::string hint) {
  Halt({.kind = kind,
        .message = std::move(message),
        .hint = std::move(hint),
        .locations = {{CurrentSite()}}});
}

void Scalar::Report(isa::Severity severity, FaultKind kind, std::string message, std::string hint) {
  launch().findings().Add({.severity = severity,
                           .kind = kind,
                           .message = std::move(message),
                           .hint = std::move(hint),
                           .locations = {{CurrentSite()}},
                           .core = CoreName(core_)});
}

void Scalar::Spend(Cycles cycles) {
  const ScalarOperations own = kernel_.TakeOperations();
  turns_ += own.branches;
  // A vector function's own loops run in the vector pipe, but an endless one must pass time.
  if (recorder_.is_open() && (own.branches < kAicsimCheckpointBranches || recorder_.TakeProgress()))
    return Pass(cycles);
  const Cycles own_work = Price(own);
  own_work_ += own_work;
  Pass(cycles + own_work);
}

void Scalar::Spend(const ScalarOperations& operations) { Pass(Price(operations)); }

void Scalar::Stall(Cycles cycles) {
  stalled_ += cycles;
  Pass(cycles);
}

// Its misses pass at once, as they are no work.
inline Cycles Scalar::Price(const ScalarOperations& operations) {
  const Platform& platform = environment().platform;
  if (operations.misses != 0) [[unlikely]]
    Stall(static_cast<double>(operations.misses) * platform.l2.latency_cycles);
  return ScalarCost(platform.scalar, operations);
}

void Scalar::Pass(Cycles cycles) {
  time_ += cycles;
  unreported_ += cycles;
  if (time_ > next_budget_check_) CheckBudget();
}

void Scalar::CheckBudget() {
  const Cycles budget = environment().cycle_budget;
  const Cycles standstill = budget * kStandstillShare;
  next_budget_check_ = time_ + standstill / 4;
  launch().progress().Review(core_, time_);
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
  if (time_ - launch().progress().last() > standstill) {
    Halt(
        FaultKind::kDeadlock,
        fmt::format(
            "endless poll: for {:.0f} cycles, no core has done more than wait for a word to change",
            standstill),
        kHint);
  }
}

isa::Registers& Scalar::WriteRegisters() {
  modes_left_.BeforeWrite(registers_);
  Pass(environment().platform.scalar.register_cycles);
  return registers_;
}

// Each half is a register of its own, which the vector pipe writes in its order.
void Scalar::WriteMask(uint64_t high, uint64_t low) {
  WriteRegisters().vector.mask[1] = high;
  WriteRegisters().vector.mask[0] = low;
  mask_writes_ += 2;
}

Operation& Scalar::Prepare(EventKind kind, isa::Pipe pipe, Cycles issue_cycles) {
  Spend(issue_cycles);
  Operation& operation = environment().operations.Take();
  const SiteId site = CurrentSite();
  // In place: assigning a temporary stalls the host on its fresh stores.
  new (&operation.event) Event{.kind = kind, .pipe = pipe, .core = core_, .site = site};
  return operation;
}

void Scalar::StallUntil(const Milestone& milestone) {
  if (milestone.time <= time_) return;
  time_ = milestone.time;
  running_since_ = milestone;
}

void Scalar::AwaitRoom(const Pipe& pipe) {
  while (!pipe.clock().KnowsRoom()) {
    awaited_ = &pipe;
    Yield();
  }
}

void Scalar::AwaitResults(isa::Pipe which) {
  const Pipe& pipe = *queue_of_[Index(which)];
  if (pipe.head() == nullptr) return;
  while (pipe.head() != nullptr) {
    awaited_ = &pipe;
    Yield();
  }
  // SystemC's time has gone on meanwhile, and nothing can be issued into its past.
  StallUntil(pipe.clock().free());
}

void Scalar::OnQueuesMoved() {
  if (awaited_ == nullptr || !awaited_->clock().KnowsRoom()) return;
  awaited_ = nullptr;
  resume_.notify();
}

void Scalar::Submit(Operation& operation) {
  Event& event = operation.event;
  Pipe& pipe = *queue_of_[Index(event.pipe)];
  if (&pipe == this) event.cost.lost[isa::Index(Penalty::kTableWalk)] = std::exchange(gm_walk_, 0);
  FetchCode(event);
  AwaitRoom(pipe);
  StallUntil(pipe.clock().room());
  ++turns_;
  // Ahead of a flag or a barrier, they pass while earlier work lands.
  if (event.pipe == isa::Pipe::kVector) operation.mask_writes = std::exchange(mask_writes_, 0);
  event.sequence = ++sequence_;
  event.clobbers = clobbers_;
  event.cause = event.scalar_cause = running_since_.event;
  event.scalar = std::exchange(unreported_, 0);
  event.scalar_total = total_work_ += event.scalar;
  event.scalar_since = running_since_.time;
  event.issued = time_;
  pipe.Push(operation);
  interlock->Advance();
  if (&pipe == this) {
    AwaitRoom(pipe);
    StallUntil(clock().free());
  }
}

// Only an instruction that names no pipe, as it does nothing, stays here.
bool Scalar::TryInstruction(Operation& operation) {
  return Perform(operation, kEmptyInstructionCost);
}

[[gnu::always_inline]] inline void Scalar::Describe(Operation& operation,
                                                    const isa::InstructionType& type,
                                                    const void* instruction) {
  const Environment& chip = environment();
  isa::Description& description = operation.description;
  description.Reset(target());
  type.describe(instruction, description);
  if (!Has(description.pipe)) {
    description.Fail(FaultKind::kUnsupported,
                     fmt::format("a {} core of architecture {} has no {} pipe", Name(target().core),
                                 chip.platform.architecture, ManualName(description.pipe)));
  }
  for (isa::Description::Warning& warning : description.warnings)
    Report(warning.severity, warning.kind, std::move(warning.message));
  CheckBounds(description, chip.gm, core_, operation.event.site, launch().findings());

  operation.type = &type;
  operation.accesses = description.accesses;
  std::memcpy(operation.instruction, instruction, type.bytes);
  operation.touches_gm =
      std::any_of(description.accesses.begin(), description.accesses.end(),
                  [](const isa::Access& access) { return access.at.memory == isa::Memory::kGm; });
  operation.event.pipe = description.pipe;
  operation.event.description = &description;
  operation.event.type = &type;
  operation.event.instruction = operation.instruction;
}

void Scalar::Issue(const isa::InstructionType& type, const void* instruction, bool on_tensors) {
  Operation& operation = Prepare(EventKind::kInstruction, isa::Pipe::kScalar,
                                 environment().platform.scalar.issue_cycles);
  Describe(operation, type, instruction);
  const isa::Description& description = operation.description;
  if (recorder_.is_open() && !std::holds_alternative<isa::RegisterWork>(description.work))
    description.Fail(FaultKind::kState, "it cannot be called inside a vector function");
  launch().progress().NoteInstruction(core_, description);
  if (auto* work = std::get_if<isa::VectorWork>(&operation.description.work)) {
    work->fused = registers_.vector.fuses;
    work->loop = registers_.vector.loop;
  }
  if (auto_syncs_ && on_tensors) {
    const AutoSync::Needs needs = auto_sync_.Before(description);
    if (needs.flag_from_scalar) AutoFlag(isa::Pipe::kScalar, description.pipe);
    if (needs.vector_barrier) IssueSync(EventKind::kBarrier, isa::Pipe::kVector, {}, true);
  }
  Submit(operation);
}

void Scalar::IssueClobber(const isa::InstructionType& type, const void* instruction) {
  Operation& operation = Prepare(EventKind::kClobber, isa::Pipe::kVector, 0);
  Describe(operation, type, instruction);
  if (auto_syncs_ && auto_sync_.Before(operation.description, true).flag_from_scalar)
    AutoFlag(isa::Pipe::kScalar, isa::Pipe::kVector);
  operation.event.sequence = ++sequence_;
  ++clobbers_;
  queue_of_[Index(isa::Pipe::kVector)]->Append(operation);
  interlock->Advance();
}

void Scalar::IssueSync(EventKind kind, isa::Pipe pipe, Flag flag, bool automatic) {
  if (recorder_.is_open() && !automatic) {
    Halt(FaultKind::kState, "pipes cannot be synchronised inside a vector function",
         "move this call out of the function; inside it, LocalMemBar orders accesses to UB");
  }
  Environment& chip = environment();
  Operation& operation = Prepare(kind, pipe, chip.platform.scalar.sync_cycles);
  operation.event.flag = flag;
  operation.event.automatic = automatic;
  if (chip.drops_sync && flag.mode != kMessageMode && chip.drops_sync(operation.event))
    return chip.operations.Return(operation);
  if (kind == EventKind::kBarrierAll) auto_sync_.NoteBarrierAll();
  if (kind == EventKind::kBarrier && pipe == isa::Pipe::kVector && !automatic)
    auto_sync_.NoteVectorBarrier();
  if (kind == EventKind::kSetFlag)
    interlock->flags().IssueSet(operation.event, launch().findings());
  if (kind == EventKind::kBarrierAll)
    interlock->flags().IssueDrain(operation.event, launch().findings());
  if (kind == EventKind::kWaitFlag) interlock->flags().IssueWait(operation.event);
  if (kind == EventKind::kLock) operation.ticket = interlock->mutex(flag.id).locks_issued++;
  Submit(operation);
}

void Scalar::AutoFlag(isa::Pipe from, isa::Pipe to) {
  const Flag flag{from, to, Flags::kAutoSyncId};
  IssueSync(EventKind::kSetFlag, from, flag, true);
  IssueSync(EventKind::kWaitFlag, to, flag, true);
}

void Scalar::AutoSyncScalar(const isa::Access& access) {
  if (!auto_syncs_) return;
  for (const isa::Pipe pipe : {isa::Pipe::kVector, isa::Pipe::kMte2, isa::Pipe::kMte3}) {
    if (auto_sync_.MustWaitFor(pipe, access)) AutoFlag(pipe, isa::Pipe::kScalar);
  }
  if (access.writes()) auto_sync_.NoteScalarWrite(access);
}

}  // namespace aicsim::models
