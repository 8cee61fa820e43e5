#include "models/dispatcher.h"

#include <algorithm>
#include <array>

#include "models/diagnosis/deadlock.h"
#include "models/timing/cost_laws.h"

namespace aicsim::models {
namespace {

using isa::CoreKind;

int CoresOf(KernelType type) {
  return CoresPerBlock(type, CoreKind::kCube) + CoresPerBlock(type, CoreKind::kVector);
}

}  // namespace

Dispatcher::Dispatcher(const sc_core::sc_module_name& name, Environment& environment)
    : sc_module(name),
      environment_(environment),
      holders_(environment.platform.cube_cores * kCoresPerGroup) {
  SC_METHOD(OnAlarm);
  sensitive << alarm_;
  dont_initialize();
}

LaunchId Dispatcher::Submit(LaunchRequest request) {
  request.earliest = std::max(request.earliest, origin_ + now_);
  auto place = tasks_.end();
  while (place != tasks_.begin() && std::prev(place)->launch->earliest() > request.earliest)
    --place;
  tasks_.insert(place, {++submitted_, std::make_unique<Launch>(
                                          std::move(request), environment_.platform, alarm_,
                                          [this](CoreId core) { ScalarOf(core).WakeWaiters(); })});
  alarm_.notify(sc_core::SC_ZERO_TIME);
  return submitted_;
}

bool Dispatcher::is_idle() const {
  return std::ranges::all_of(tasks_, [](const Task& task) { return task.slots.empty(); });
}

void Dispatcher::RestartTime() {
  if (tasks_.empty()) throw std::logic_error("the chip has no launch to run");
  origin_ = std::max(origin_ + now_, tasks_.front().launch->earliest());
  now_ = 0;
  awaits_restart_ = false;
  Dispatch(0);
}

LaunchOutcome Dispatcher::TakeOutcome() {
  LaunchOutcome outcome = std::move(outcomes_.front());
  outcomes_.pop_front();
  return outcome;
}

void Dispatcher::OnAlarm() {
  Cycles now = now_;
  for (auto next = tasks_.begin(); next != tasks_.end();) {
    const Task& task = *next++;
    if (!task.launch->fault()) continue;
    for (CoreId core = 0; core < std::ssize(holders_); ++core) {
      if (holders_[core] != &task) continue;
      ScalarOf(core).Abort();
      holders_[core] = nullptr;
    }
    now = std::max(now, task.launch->ChipTime(task.launch->horizon()));
    End(task, task.launch->horizon());
  }
  Dispatch(now);
}

void Dispatcher::Dispatch(Cycles now) {
  now_ = std::max(now_, now);
  if (awaits_restart_) return;
  std::array<bool, 2> claimed{};  // By kind of core: an older launch waits for some.
  for (Task& task : tasks_) {
    const Cycles due = task.launch->earliest() - origin_;
    if (due > now_ && !environment_.timebase.HasCome(due))
      return environment_.timebase.Notify(alarm_, due);
    now_ = std::max(now_, due);
    if (task.next_block == task.launch->blocks() || task.launch->fault()) continue;

    const auto needs = [&](CoreKind kind) {
      return CoresPerBlock(task.launch->kernel().type, kind) > 0;
    };
    constexpr std::array kKinds = {CoreKind::kCube, CoreKind::kVector};
    const bool must_queue = std::ranges::any_of(
        kKinds, [&](CoreKind kind) { return needs(kind) && claimed[Index(kind)]; });
    if (!must_queue && TakeCores(task, now_)) continue;
    for (const CoreKind kind : kKinds) claimed[Index(kind)] |= needs(kind);
  }
}

// Flags of mode 1 join the vector cores of one AI Core, so blocks 2n and 2n + 1 must share one.
bool Dispatcher::CanHold(CoreId first, KernelType type) const {
  const bool in_pairs = type == KernelType::kMixVector;
  const auto cores = holders_.begin() + (in_pairs ? GroupOf(first) * kCoresPerGroup + 1 : first);
  const int count = in_pairs ? 2 : CoresOf(type);
  return std::count(cores, cores + count, nullptr) == count;
}

// False while the launch could use more.
bool Dispatcher::TakeCores(Task& task, Cycles now) {
  Launch& launch = *task.launch;
  const KernelType type = launch.kernel().type;
  const CoreKind lead =
      CoresPerBlock(type, CoreKind::kCube) > 0 ? CoreKind::kCube : CoreKind::kVector;
  const size_t wanted = std::min<size_t>(launch.blocks() - task.next_block,
                                         environment_.platform.cores(lead) - task.slots.size());
  std::vector<CoreId> free;
  for (CoreId first = 0; first < std::ssize(holders_) && free.size() < wanted; ++first) {
    if (KindOf(first) == lead && CanHold(first, type)) free.push_back(first);
  }
  if (free.size() < wanted && HasCrossCoreHardware(type)) return false;

  if (task.slots.empty() && !free.empty()) launch.Begin(now, origin_ + now);
  const Cycles elapsed = now - launch.ChipTime(0);
  const Cycles handed_over = elapsed > 0 ? elapsed + BlockTurnaround(environment_.platform) : 0;
  for (const CoreId first : free) {
    for (CoreId core = first; core < first + CoresOf(type); ++core) {
      holders_[core] = &task;
      launch.cross_core().AddCore(core);
    }
    const Cycles start =
        BlockStart(environment_.platform, type, static_cast<uint32_t>(task.slots.size()));
    StartBlock(task, task.slots.emplace_back(first), {std::max(start, handed_over), kLaunchStart});
  }
  return free.size() == wanted;
}

void Dispatcher::StartBlock(Task& task, Slot& slot, Milestone start) {
  Launch& launch = *task.launch;
  const KernelType type = launch.kernel().type;
  slot.running = CoresOf(type);
  for (CoreId core = slot.first; core < slot.first + slot.running; ++core) {
    const bool paired = KindOf(core) == CoreKind::kVector && type == KernelType::kMix1To2;
    const BlockPosition position{type, launch.blocks(), task.next_block, paired ? 2U : 1U,
                                 paired ? static_cast<uint32_t>(core - slot.first - 1) : 0U};
    ScalarOf(core).Start(launch, position, start,
                         [this, &task, &slot](Milestone end) { OnCoreDone(task, slot, end); });
  }
  ++task.next_block;
}

// Cores end in order of time.
void Dispatcher::OnCoreDone(Task& task, Slot& slot, Milestone end) {
  if (--slot.running > 0) return;
  Launch& launch = *task.launch;
  const Platform& platform = environment_.platform;
  const KernelType type = launch.kernel().type;
  ++task.blocks_done;
  if (task.next_block < launch.blocks())
    return StartBlock(task, slot, {end.time + BlockTurnaround(platform), end.event});

  std::fill_n(&holders_[slot.first], CoresOf(type), nullptr);
  const Cycles now = launch.ChipTime(end.time);
  if (task.blocks_done == launch.blocks()) {
    launch.cross_core().EndLaunch();
    End(task, end.time + LaunchTail(platform, type, static_cast<uint32_t>(task.slots.size())));
  }
  Dispatch(now);
}

void Dispatcher::End(const Task& task, Cycles duration) {
  outcomes_.push_back({task.id, task.launch->DeviceTime(0), duration, task.launch->fault()});
  tasks_.erase(std::ranges::find(tasks_, task.id, &Task::id));
  awaits_restart_ = is_idle();
  sc_core::sc_pause();
}

void Dispatcher::StopStuckLaunch() {
  for (const Task& task : tasks_) {
    Launch& launch = *task.launch;
    for (CoreId core = 0; core < std::ssize(holders_); ++core) {
      if (holders_[core] != &task) continue;
      auto finding = DiagnoseDeadlock(*ScalarOf(core).interlock[0], launch.cross_core());
      if (!finding) continue;
      for (const Pipe* pipe : ScalarOf(core).interlock->pipes()) {
        if (pipe->head() == nullptr) continue;
        for (Observer* observer : launch.observers()) observer->OnOpenWait(pipe->head()->event);
      }
      if (launch.fault()) {
        launch.findings().Add(std::move(*finding));
      } else {
        launch.Stop(std::move(*finding));
      }
    }
    if (launch.fault()) return;
  }
  throw std::logic_error("the chip stopped with no pipe waiting");
}

}  // namespace aicsim::models
