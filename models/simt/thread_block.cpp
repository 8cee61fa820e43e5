#include "models/simt/thread_block.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "isa/arithmetic.h"
#include "isa/errors.h"
#include "models/simt/fibre.h"

AicsimThread aicsim_thread;
aicsim::isa::simt::Place aicsim_thread_place;

namespace aicsim::models {
namespace {

using isa::FaultKind;
using isa::simt::kWarpSize;

// Code checks the log only in loops and at calls, so a turn may go well beyond.
constexpr size_t kLogBytes = size_t{256} << 20;
// Past this, a stretch is cut to bound the host's memory.
constexpr size_t kMostStretchBytes = size_t{1} << 30;
// A block may take this many steps for each cycle of the budget.
constexpr double kRunawayShare = 0.1;
// Lanes wait this many rounds for one that spins, even if other warps never rest.
constexpr uint32_t kMostWaits = 1024;

AicsimThreadStep* Log() {
  static const auto* log = new Mapping(kLogBytes);
  return reinterpret_cast<AicsimThreadStep*>(log->address());
}

uint64_t Mix(uint64_t hash, uint64_t word) {
  return (std::rotl(hash, 23) ^ word) * 0x9e3779b97f4a7c15;
}

void Flatten(const AicsimThreadPosition* position, std::vector<uint32_t>& path) {
  if (position == nullptr) return;
  Flatten(position->caller, path);
  const auto* numbers = reinterpret_cast<const uint32_t*>(position + 1);
  path.insert(path.end(), numbers, numbers + position->count);
}

// A call of this library is one operation, and not one of the maths library.
void CountAsOperation() {
  AicsimThreadSite& site = *aicsim_thread.site;
  site.operations += std::exchange(site.functions, 0);
}

}  // namespace

ThreadBlock::ThreadBlock(SimtClock& clock, std::function<void(const Stretch&)> on_stretch)
    : clock_(clock),
      on_stretch_(std::move(on_stretch)),
      builder_(clock),
      whole_warp_(builder_, turn_, [this](AicsimThreadSite& site, uint64_t address) {
        return Reach(site, address);
      }) {}

void ThreadBlock::Begin(const ThreadMemory& memory) {
  memory_.emplace(memory);
  thread_count_ = Volume(memory.call.place.block_size);
  if (threads_.size() < thread_count_) threads_.resize(thread_count_);
  warps_.resize(CeilDiv(thread_count_, kWarpSize));
  for (uint32_t left = thread_count_; Warp & warp : warps_) {
    warp.fresh = left >= kWarpSize ? UINT32_MAX : (1U << left) - 1;
    warp.polled = warp.epoch = warp.waits = 0;
    left -= kWarpSize;
  }
  Stretch& stretch = builder_.stretch();
  stretch.gm = &memory.environment.gm;
  stretch.threads = thread_count_;
  stretch.has_spun = false;
  tiles_.clear();
  failed_ = false;
  steps_ = 0;
  whole_warp_.TakeSteps();
}

void ThreadBlock::Abandon() {
  for (Thread& thread : threads_) {
    if (thread.fibre != nullptr) std::exchange(thread.fibre, nullptr)->Release();
  }
  for (const Warp& warp : warps_) {
    if (warp.together != nullptr) warp.together->Release();
  }
  if (fibre_ != nullptr) std::exchange(fibre_, nullptr)->Release();
  warps_.clear();
}

// The scalar unit of this core may be in the middle of a call, so what it has set is put back.
ThreadBlock::Outcome ThreadBlock::Run() {
  const auto ub = reinterpret_cast<uintptr_t>(memory_->memories.At({.memory = isa::Memory::kUb}));
  builder_.Begin({ub, ub + memory_->memories.target.memory_bytes[Index(isa::Memory::kUb)]},
                 memory_->event.site);
  aicsim_thread_place = memory_->call.place;
  aicsim_thread.frame = {.caller_site = memory_->event.site};
  context_.frame = &aicsim_thread.frame;
  AicsimCore* const outer_context = std::exchange(aicsim_core, &context_);
  CrashLanding* const outer_landing = CrashGuard::LandAt(&landing_);
  landing_.signal = 0;
  running_ = this;
  Outcome outcome = Outcome::kFault;
  if (sigsetjmp(landing_.jump, 0) == 0) {
    outcome = RunRounds();
  } else {
    const bool is_access = landing_.signal == SIGSEGV || landing_.signal == SIGBUS;
    fault_ = {.kind = FaultKind::kCrash,
              .message = is_access ? "a thread ran past one of its own variables, or gave the C "
                                     "library a pointer into UB"
                                   : "a thread reached a trap",
              .locations = {{landing_.site}}};
  }
  running_ = nullptr;
  CrashGuard::LandAt(outer_landing);
  aicsim_core = outer_context;
  builder_.End();
  if (outcome == Outcome::kFault) Abandon();
  return outcome;
}

ThreadBlock::Outcome ThreadBlock::RunRounds() {
  is_stuck_ = false;
  for (;;) {
    moved_ = false;
    uint32_t held = 0;
    uint32_t ready = 0;
    uint32_t spinning = 0;
    for (Warp& warp : warps_) {
      RunWarp(warp);
      if (failed_) return Outcome::kFault;
      ready |= warp.ready;
      spinning |= warp.spinning;
      held |= warp.in_lockstep;
    }
    const Stretch& stretch = builder_.stretch();
    if (stretch.accesses.size() * sizeof(WarpAccess) + stretch.addresses.size() * sizeof(uint64_t) >
        kMostStretchBytes) {
      memory_->findings.Add({.severity = isa::Severity::kWarning,
                             .kind = FaultKind::kIncomplete,
                             .message = "the checker could not keep all accesses of this block's "
                                        "threads, so it may have missed a race between them",
                             .hint = "check the kernel on a smaller problem too",
                             .locations = {{memory_->event.site}}});
      EndStretch(false);
    }
    const bool was_stuck = std::exchange(is_stuck_, spinning != 0 && !moved_);
    if (is_stuck_ && (was_stuck || held == 0)) {
      EndStretch(false);
      return Outcome::kSpinning;
    }
    if ((ready | spinning) == 0) {
      EndStretch(true);
      if (!PassBarrier()) return Outcome::kEnded;
    }
  }
}

// A warp's turn ends when all its lanes wait for other warps, or one has run for long.
void ThreadBlock::RunWarp(Warp& warp) {
  warp.ready |= std::exchange(warp.spinning, 0);
  const uint64_t first_step = steps_;
  while ((warp.fresh | warp.ready) != 0) {
    RunTurn(warp);
    // Lanes that came to a volatile read together spin only if all of them do.
    if (const uint32_t group = std::exchange(warp.reading, 0); (group & ~warp.spinning) != 0) {
      warp.ready |= group & warp.spinning;
      warp.spinning &= ~group;
      if (warp.ready != 0 && !failed_) RunTurn(warp);
    }
    if (failed_ || warp.ready != 0 || !Convene(warp)) break;
    if (steps_ - first_step > kStepsPerTurn) {
      moved_ |= warp.spinning == 0;
      break;
    }
  }
  const double budget = memory_->environment.cycle_budget * kRunawayShare;
  if (!failed_ && static_cast<double>(steps_) > budget) {
    failed_ = true;
    fault_ = {.kind = FaultKind::kDeadlock,
              .message = fmt::format("the threads of a block are still running after {:.0f} steps",
                                     budget),
              .hint =
                  "check the loop's exit condition; a loop that waits for another block must "
                  "read through a volatile pointer or an atomic; if the kernel is meant to run "
                  "this long, raise --cycle-budget",
              .locations = {{SiteOf(aicsim_thread.frame.at)}}};
  }
}

void ThreadBlock::RunTurn(Warp& warp) {
  turn_.warp = static_cast<uint32_t>(&warp - warps_.data());
  turn_.epoch = warp.epoch;
  turn_.has_signals = false;
  const uint32_t ready = std::exchange(warp.ready, 0) & (warp.together != nullptr ? 0 : UINT32_MAX);
  const AicsimThreadFunction& function = *memory_->call.function;
  entry_ = function.entry;
  first_steps_ = kStepsPerTurn;
  const bool begins_together = warp.fresh == UINT32_MAX && function.warp_entry != nullptr;
  if ((begins_together || warp.together != nullptr) && RunTogether(warp)) return;
  turn_.lanes = warp.fresh | ready;
  turn_.begin = aicsim_thread.next_step = Log();
  while (warp.fresh != 0 && !failed_) Enter(Fibre::Take(RunFreshLanes));
  ForEachLane(ready, [&](uint32_t lane) {
    if (!failed_) Enter(*std::exchange(threads_[turn_.warp * kWarpSize + lane].fibre, nullptr));
  });
  if (failed_) return;
  steps_ += aicsim_thread.next_step - turn_.begin + 1;
  builder_.Add(turn_);
}

// False if the lanes have parted, and are to go on one by one as if they were fresh.
bool ThreadBlock::RunTogether(Warp& warp) {
  Fibre* const waiting = std::exchange(warp.together, nullptr);
  warp.fresh = aicsim_warp.exit = 0;
  builder_.BeginTurn();
  Enter(waiting != nullptr ? *waiting : Fibre::Take(RunLanesTogether));
  const size_t steps = whole_warp_.TakeSteps();
  steps_ += steps * kWarpSize;
  moved_ = true;
  if (aicsim_warp.exit == 0) {
    ++steps_;
    return true;
  }
  warp.fresh = UINT32_MAX;
  entry_ = memory_->call.function->rest_entry;
  first_steps_ -= std::min(steps, first_steps_);
  return false;
}

void ThreadBlock::RunLanesTogether() {
  const ThreadCall& call = running_->memory_->call;
  WholeWarp::Place(running_->turn_.warp * kWarpSize, call.place.block_size);
  call.function->warp_entry(call.arguments.data());
}

void ThreadBlock::YieldTogether() {
  Warp& warp = warps_[turn_.warp];
  warp.together = fibre_;
  warp.ready = UINT32_MAX;
  fibre_->Suspend();
  WholeWarp::Place(turn_.warp * kWarpSize, memory_->call.place.block_size);
}

void ThreadBlock::Enter(Fibre& fibre) {
  fibre_ = &fibre;
  aicsim_thread.stack_end = fibre.stack_end();
  fibre.Resume();
  if (failed_) return;
  fibre_ = nullptr;
  if (!fibre.is_busy()) fibre.Release();
}

// If a thread waits, this goes on only once the warp has no fresh lanes left.
void ThreadBlock::RunFreshLanes() {
  ThreadBlock& block = *running_;
  Warp& warp = block.warps_[block.turn_.warp];
  const auto entry = block.entry_;
  const void* arguments = block.memory_->call.arguments.data();
  isa::simt::Place& place = aicsim_thread_place;
  uint32_t lane = std::countr_zero(warp.fresh);
  uint32_t thread = block.turn_.warp * kWarpSize + lane;
  const isa::simt::Dim3 size = place.block_size;
  place.thread_index = IndexOf(thread, size);
  std::string exception;
  try {
    for (uint32_t x = place.thread_index.x;; ++lane) {
      warp.fresh &= warp.fresh - 1;
      place.thread = thread++;
      aicsim_thread.position = nullptr;
      block.seen_ = aicsim_thread.next_step;
      aicsim_thread.last_step = aicsim_thread.next_step + block.first_steps_;
      entry(arguments);
      block.turn_.ends[lane] = aicsim_thread.next_step;
      if (warp.fresh == 0) break;
      if (++x < size.x) {
        place.thread_index.x = x;
      } else {
        place.thread_index = IndexOf(thread, size);
        x = 0;
      }
    }
    block.moved_ = true;
    return;
  } catch (const std::exception& error) {
    exception = error.what();
  }
  block.Fail(FaultKind::kCrash, "a thread threw an exception: " + exception);
}

void ThreadBlock::Stop(uint32_t Warp::* state) {
  const uint32_t number = aicsim_thread_place.thread;
  const isa::simt::Dim3 index = aicsim_thread_place.thread_index;
  AicsimThreadSite* const site = aicsim_thread.site;
  Thread& thread = threads_[number];
  thread.fibre = fibre_;
  thread.position = aicsim_thread.position;
  thread.line = aicsim_thread.frame.at;
  warps_[number / kWarpSize].*state |= 1U << number % kWarpSize;
  turn_.ends[number % kWarpSize] = aicsim_thread.next_step;
  fibre_->Suspend();
  aicsim_thread_place.thread = number;
  aicsim_thread_place.thread_index = index;
  aicsim_thread.site = site;
  aicsim_thread.position = thread.position;
  aicsim_thread.frame.at = thread.line;
  seen_ = aicsim_thread.next_step;
  aicsim_thread.last_step = aicsim_thread.next_step + kStepsPerTurn;
}

// Lets those lanes go on that are furthest behind. False if none can.
bool ThreadBlock::Convene(Warp& warp) {
  // The others wait for a lane that spins, to go on together. They overtake it at a volatile access
  // only as a last resort, since it may be waiting for their store.
  warp.waits = warp.spinning != 0 ? warp.waits + 1 : 0;
  if (warp.spinning != 0 && !is_stuck_ && warp.waits < kMostWaits) return false;
  const uint32_t candidates = warp.spinning != 0 ? warp.in_lockstep : warp.meeting;
  if (candidates == 0) return false;
  const Thread* lanes = &threads_[size_t{turn_.warp} * kWarpSize];
  static std::vector<uint32_t> least;
  static std::vector<uint32_t> path;
  uint32_t group = 0;
  ForEachLane(candidates, [&](uint32_t lane) {
    path.clear();
    Flatten(lanes[lane].position, path);
    if (group != 0 && path == least) {
      group |= 1U << lane;
    } else if (group == 0 || path < least) {
      group = 1U << lane;
      least.swap(path);
    }
    warp.met.values[lane] = lanes[lane].value;
  });
  warp.met.lanes = warp.ready = group;
  warp.reading = group & warp.in_lockstep;
  warp.meeting &= ~group;
  warp.in_lockstep &= ~group;
  if (!std::has_single_bit(group)) ++warp.epoch;
  return true;
}

// No thread can run. False if all have ended.
bool ThreadBlock::PassBarrier() {
  const auto first = std::ranges::find_if(warps_, [](const Warp& warp) { return warp.at_barrier; });
  if (first == warps_.end()) return false;
  const auto waiting = static_cast<uint32_t>((first - warps_.begin()) * kWarpSize +
                                             std::countr_zero(first->at_barrier));
  for (uint32_t other = 0; other < thread_count_; ++other) {
    if (threads_[other].fibre != nullptr && threads_[other].line == threads_[waiting].line)
      continue;
    ReportDivergence(waiting, other);
    break;
  }
  for (Warp& warp : warps_) warp.ready = std::exchange(warp.at_barrier, 0);
  clock_.Pass(memory_->environment.platform.simt.barrier_cycles);
  return true;
}

void ThreadBlock::ReportDivergence(uint32_t waiting, uint32_t other) {
  const bool has_ended = threads_[other].fibre == nullptr;
  Finding finding{
      .kind = FaultKind::kDeadlock,
      .message = fmt::format("divergent barrier: thread {} waits for all threads of its block, but "
                             "thread {} {}",
                             waiting, other, has_ended ? "has ended" : "waits at another barrier"),
      .hint =
          "let every thread reach the barrier: keep it out of branches and of loops whose "
          "counts differ, and return only after it",
      .locations = {{SiteOf(threads_[waiting].line), "waits here"}},
      .core = CoreName(memory_->event.core)};
  if (!has_ended)
    finding.locations.push_back({SiteOf(threads_[other].line), "the other waits here"});
  memory_->findings.Add(std::move(finding));
}

SiteId ThreadBlock::SiteOf(const AicsimSourceLine* line) const {
  const AicsimFrame frame{.at = line, .caller_site = memory_->event.site};
  return InternSite(&frame);
}

void ThreadBlock::EndStretch(bool at_barrier) {
  builder_.stretch().ends_at_barrier = at_barrier;
  clock_.EndStretch();
  const Stretch& stretch = builder_.Close();
  memory_->CheckAlignment(stretch);
  on_stretch_(stretch);
  builder_.Clear();
}

void ThreadBlock::Barrier() {
  CountAsOperation();
  Stop(&Warp::at_barrier);
}

void ThreadBlock::Fence(bool for_other_blocks) {
  CountAsOperation();
  Signal(for_other_blocks ? ThreadSignal::kFence : ThreadSignal::kBlockFence);
}

void ThreadBlock::Signal(uint64_t signal) {
  aicsim_thread.next_step[-1].address = signal;
  turn_.has_signals = true;
}

const ThreadBlock::Meeting& ThreadBlock::Meet(uint64_t value) {
  CountAsOperation();
  threads_[aicsim_thread_place.thread].value = value;
  Stop(&Warp::meeting);
  return warps_[turn_.warp].met;
}

const uint64_t* ThreadBlock::MeetTile(uint32_t size, uint64_t value) {
  CountAsOperation();
  const uint32_t number = aicsim_thread_place.thread;
  Tile& tile = tiles_[{size, number / size}];
  const uint32_t meeting = tile.meetings;
  std::vector<uint64_t>& values = tile.values[meeting % 2];
  Signal(ThreadSignal::Tile(size, meeting));
  values.resize(size);
  values[number % size] = value;
  moved_ = true;
  if (++tile.arrived == size) {
    tile.arrived = 0;
    ++tile.meetings;
  }
  spinning_site_ = CurrentSite();
  // Also the last to come stops, so that its warp goes on together.
  do {
    Stop(&Warp::spinning);
  } while (tile.meetings == meeting);
  moved_ = true;
  return values.data();
}

void ThreadBlock::Lockstep() {
  Remember();
  warps_[turn_.warp].in_lockstep |= 1U << aicsim_thread_place.thread % kWarpSize;
  Meet(0);
}

void ThreadBlock::Yield() {
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < aicsim_thread.stack_end) {
    Fail(FaultKind::kCapacity, "a thread ran out of stack",
         "a thread has about 1 KB on the chip: keep large arrays in UB or GM, and avoid recursion");
  }
  moved_ = true;
  Stop(&Warp::ready);
}

Cycles ThreadBlock::Now() {
  CountAsOperation();
  Yield();  // Only a turn that has ended is timed.
  return memory_->event.start + clock_.TimeOf(turn_.warp);
}

uint64_t ThreadBlock::Reach(AicsimThreadSite& site, uint64_t address) {
  builder_.Meet(site);
  aicsim_thread.frame.at = site.line;
  FaultKind kind{};
  std::string message;
  try {
    return memory_->Reach(site, address);
  } catch (const KernelFault& fault) {
    kind = fault.kind();
    message = fault.what();
  }
  Fail(kind, std::move(message));
}

// The call's own step is the latest, and becomes that of the access.
void* ThreadBlock::Access(uint64_t address, uint32_t bytes, isa::simt::Use use) {
  AicsimThreadSite& site = *aicsim_thread.site;
  if (site.use == isa::simt::Use::kNone) {
    CountAsOperation();
    site.use = use;
    site.bytes = site.piece_bytes = bytes;
  }
  const uint64_t host =
      address - site.begin < site.span ? address + site.shift : Reach(site, address);
  aicsim_thread.next_step[-1].address = host;
  return reinterpret_cast<void*>(host);
}

ThreadBlock::Thread& ThreadBlock::Remember() {
  const uint32_t number = aicsim_thread_place.thread;
  Thread& thread = threads_[number];
  uint32_t& polled = warps_[turn_.warp].polled;
  if ((polled >> number % kWarpSize & 1) == 0) {
    thread.polls = {};
    thread.history = 0;
  }
  polled |= 1U << number % kWarpSize;
  for (; seen_ < aicsim_thread.next_step; ++seen_) {
    thread.history = Mix(Mix(thread.history, reinterpret_cast<uintptr_t>(seen_->site)),
                         seen_->address & ~kAicsimThreadChanged);
  }
  return thread;
}

bool ThreadBlock::Poll(uint64_t value) {
  CountAsOperation();
  Thread& thread = Remember();
  const uint64_t answer = Mix(std::exchange(thread.history, 0), value);
  if (std::ranges::find(thread.polls, answer) == thread.polls.end()) {
    std::shift_right(thread.polls.begin(), thread.polls.end(), 1);
    thread.polls.front() = answer;
    moved_ = true;
    // Lanes that read together see one value, whatever this one writes next.
    if (std::popcount(warps_[turn_.warp].reading) > 1) Stop(&Warp::ready);
    return false;
  }
  builder_.stretch().has_spun = true;
  spinning_site_ = CurrentSite();
  Stop(&Warp::spinning);
  return true;
}

void ThreadBlock::Fail(Finding finding) {
  fault_ = std::exchange(finding, {});
  failed_ = true;
  for (;;) fibre_->Suspend();
}

void ThreadBlock::Fail(FaultKind kind, std::string message, std::string hint) {
  Fail({.kind = kind,
        .message = std::move(message),
        .hint = std::move(hint),
        .locations = {{CurrentSite()}}});
}

}  // namespace aicsim::models
