#include "sim/runtime/scheduler.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "models/memory/closed_pages.h"

namespace aicsim::sim {
namespace {

// In a full stream. Each return to the host has its cost, so several tasks run at a time.
constexpr size_t kRoomMade = 32;

// More launches than cores could only wait, each with its observers' memory.
bool HasRoom(const Device& device) {
  return std::cmp_less(device.launches_under_way(),
                       device.platform().cube_cores * models::kCoresPerGroup);
}

}  // namespace

void Scheduler::Enqueue(Stream& stream, Task task) {
  if (stream.tasks.empty()) busy_[task.number] = &stream;
  stream.tasks.push_back(std::move(task));
  const size_t most_left =
      stream.tasks.size() < kStreamDepth ? kStreamDepth : kStreamDepth - kRoomMade;
  RunUntil(stream.context.device, [&] { return stream.tasks.size() <= most_left; });
}

void Scheduler::Finish(Stream& stream) {
  RunUntil(stream.context.device, [&] { return stream.tasks.empty(); });
}

void Scheduler::Finish(const EventRecord& record) {
  RunUntil(record.device, [&] { return record.time.has_value(); });
}

void Scheduler::Finish(Device& device) {
  RunUntil(device, [&] {
    return std::ranges::none_of(
        busy_, [&](const auto& entry) { return &entry.second->context.device == &device; });
  });
}

void Scheduler::FinishAll() {
  while (!idle()) Finish(busy_.begin()->second->context.device);
}

bool Scheduler::AllFollow(uint32_t stream, TaskNumber task) const {
  return std::ranges::all_of(busy_, [&](const auto& entry) {
    return entry.second->tasks.front().after.Follows(stream, task);
  });
}

void Scheduler::RunUntil(Device& device, const std::function<bool()>& done) {
  for (StartTasks(); !done(); StartTasks()) {
    std::vector<const Device*> asked;
    Device* next = NextToRun(device, asked);
    // A wait is for an earlier task, so the oldest task can always run.
    if (next == nullptr) throw std::logic_error("the streams wait for each other");
    models::closed_pages::Reopen();
    simulating_ = true;
    try {
      next->RunUntilALaunchEnds();
    } catch (...) {
      simulating_ = false;
      throw;
    }
    simulating_ = false;
  }
}

// A chip cannot go back in time, so a device whose event it waits for runs before it.
Device* Scheduler::NextToRun(Device& device, std::vector<const Device*>& asked) const {
  asked.push_back(&device);
  for (const auto& [number, stream] : busy_) {
    const auto* wait = std::get_if<WaitTask>(&stream->tasks.front().work);
    if (wait == nullptr || &stream->context.device != &device ||
        std::ranges::count(asked, &wait->record->device) != 0) {
      continue;
    }
    if (Device* next = NextToRun(wait->record->device, asked)) return next;
  }
  return device.launches_under_way() > 0 ? &device : nullptr;
}

// Oldest first. A task frees only younger ones, so one pass is enough.
void Scheduler::StartTasks() {
  for (auto next = busy_.begin(); next != busy_.end();) {
    const auto [number, stream] = *next;
    if (!stream->launch_under_way) StartFirstTask(*stream);
    next = busy_.upper_bound(number);
  }
}

void Scheduler::StartFirstTask(Stream& stream) {
  Task& task = stream.tasks.front();
  const models::Cycles now = std::max(task.queued_at, stream.free_at);
  if (const auto* wait = std::get_if<WaitTask>(&task.work)) {
    if (wait->record->time) EndFirstTask(stream, std::max(now, *wait->record->time));
  } else if (const auto* event = std::get_if<RecordTask>(&task.work)) {
    event->record->time = now;
    event->record->fault = stream.fault;
    EndFirstTask(stream, now);
  } else if (stream.context.stopped_by) {
    if (!stream.fault) stream.fault = stream.context.stopped_by;
    EndFirstTask(stream, now);
  } else if (auto* memory = std::get_if<MemoryTask>(&task.work)) {
    const std::function<void()> perform = std::move(memory->perform);
    races_.AddTask({memory->call, false, memory->caller, stream.number, task.number}, task.after,
                   std::move(memory->footprint));
    EndFirstTask(stream, now);  // First, since a copy may throw.
    perform();
  } else if (HasRoom(stream.context.device)) {
    StartLaunch(stream, std::move(std::get<LaunchTask>(task.work)),
                std::max(now, stream.launches_from));
  }
}

void Scheduler::StartLaunch(Stream& stream, LaunchTask launch, models::Cycles earliest) {
  const auto recorder = std::make_shared<FootprintRecorder>();
  Device::OnEnd on_end = [this, &stream, recorder, name = launch.kernel.name,
                          type = launch.kernel.type, caller = launch.caller](
                             models::Cycles end, const std::optional<models::Finding>& fault) {
    const Task& task = stream.tasks.front();
    races_.AddTask({name, true, caller, stream.number, task.number}, task.after, recorder->Take());
    if (fault) {
      const StreamFault failure{type, fault->kind,
                                fmt::format("kernel {}: {}", name, fault->message)};
      if (!stream.fault) stream.fault = failure;
      if (stream.context.stops_on_failure) stream.context.stopped_by = failure;
    }
    const models::Platform& platform = stream.context.device.platform();
    stream.launches_from = end + platform.FromNanoseconds(platform.launch.gap_ns);
    stream.launch_under_way = false;
    EndFirstTask(stream, end);
  };
  Device& device = stream.context.device;
  device.Start(std::move(launch.kernel), launch.blocks, stream.number, earliest, std::move(on_end),
               launch.caller, device.options().check_hazards ? recorder.get() : nullptr);
  stream.launch_under_way = true;
}

void Scheduler::EndFirstTask(Stream& stream, models::Cycles end) {
  stream.free_at = end;
  busy_.erase(stream.tasks.front().number);
  stream.tasks.pop_front();
  if (!stream.tasks.empty()) busy_[stream.tasks.front().number] = &stream;
}

}  // namespace aicsim::sim
