#include "sim/runtime/device.h"

#include <fmt/core.h>

#include <cstring>
#include <map>
#include <set>
#include <utility>

#include "isa/errors.h"
#include "models/diagnosis/host_pointers.h"
#include "sim/checker/checker.h"
#include "sim/runtime/launch_limits.h"
#include "sim/timeline/recording.h"

namespace aicsim::sim {
namespace {

isa::ByteRange RangeOf(const void* pointer, size_t bytes) {
  const auto begin = reinterpret_cast<uintptr_t>(pointer);
  return {begin, begin + bytes};
}

using FindingKey = std::pair<isa::FaultKind, std::multiset<models::SiteId>>;

FindingKey KeyOf(const models::Finding& finding) {
  FindingKey key{finding.kind, {}};
  for (const models::Location& location : finding.locations) key.second.insert(location.site);
  return key;
}

// The chip does not know which of the host's lines launched it.
models::Finding WithCaller(models::Finding finding, HostCaller caller) {
  if (finding.message.ends_with(models::kThroughHostPointer))
    finding.locations.push_back({SiteOf(caller), "launched here"});
  return finding;
}

// What the devices of a run share.
struct Run {
  models::Platform platform;
  DeviceOptions options;
  models::Findings findings = {};
  std::set<FindingKey> fatal = {};
  std::vector<LaunchProfile> launches = {};
  bool latest_is_recorded = false;
  std::vector<models::Observer*> observers = {};
  timeline::Recording* recording = nullptr;

  // A launch's figures for each core outweigh the rest a hundredfold.
  void Add(LaunchProfile launch, bool is_recorded) {
    if (!launches.empty() && !latest_is_recorded)
      launches.back().cores = std::vector<CoreProfile>();
    launches.push_back(std::move(launch));
    latest_is_recorded = is_recorded;
  }
};

// The observers that every launch has. Later launches use them again, with their memory.
struct Watchers {
  Watchers(const models::Platform& platform, const models::GlobalMemory& gm, CheckerMemory& memory)
      : profiler(platform), checker(platform, gm, memory, findings) {}

  models::Findings findings;
  Profiler profiler;
  Checker checker;
};

struct LaunchUnderWay {
  std::unique_ptr<Watchers> watchers;
  models::Observer* recorder;
  std::vector<models::Observer*> own_observers;
  uint32_t stream;
  Device::OnEnd on_end;
  HostCaller caller;
};

}  // namespace

void CheckBlockCount(const models::Kernel& kernel, uint32_t blocks) {
  if (blocks == 0 || blocks > kMostBlocks) {
    throw InputError(fmt::format("kernel {} is launched with {} blocks; the range is 1 to {}",
                                 kernel.name, blocks, kMostBlocks));
  }
}

struct Device::State {
  State(std::shared_ptr<Run> shared, int number)
      : run(std::move(shared)),
        id(number),
        gm(run->platform.memory_bytes[Index(isa::Memory::kGm)], id) {
    checker_memory.settle = [this] { chip->Settle(); };
  }

  // Built on first use: a tuner opens many devices only to ask about them.
  models::Chip& Chip() {
    if (!chip) {
      const DeviceOptions& options = run->options;
      chip = std::make_unique<models::Chip>(models::ChipSurroundings{
          run->platform, gm, options.timing_only, options.threads, options.cycle_budget,
          options.drops_sync, options.bind_memory, options.start});
    }
    return *chip;
  }

  std::unique_ptr<Watchers> FreeWatchers() {
    if (idle_watchers.empty()) return std::make_unique<Watchers>(run->platform, gm, checker_memory);
    std::unique_ptr<Watchers> watchers = std::move(idle_watchers.back());
    idle_watchers.pop_back();
    return watchers;
  }

  // After GM has changed.
  void ReviewRaces() {
    if (under_way.empty()) checker_memory.undefined_gm.ReviewRaces(run->findings);
  }

  void TakeFindings(LaunchUnderWay& launch, std::optional<size_t> number = {}) {
    const models::Findings findings = std::exchange(launch.watchers->findings, {});
    for (models::Finding finding : findings.all()) {
      finding.launch = number;
      run->findings.Add(WithCaller(std::move(finding), launch.caller));
    }
  }

  void TakeFindingsSoFar() {
    for (auto& [launch_id, launch] : under_way) {
      if (run->options.check_hazards) launch.watchers->checker.OnLaunchEnd(0, false);
      TakeFindings(launch);
    }
  }

  void End(LaunchUnderWay launch, const models::LaunchOutcome& outcome) {
    for (models::Observer* observer : launch.own_observers)
      observer->OnLaunchEnd(outcome.duration, !outcome.fault);
    TakeFindings(launch, run->launches.size());
    if (outcome.fault) run->fatal.insert(KeyOf(WithCaller(*outcome.fault, launch.caller)));
    ReviewRaces();
    LaunchProfile profile = launch.watchers->profiler.Take();
    profile.place = {id, launch.stream, outcome.begin};
    const models::Cycles end = profile.end();
    const bool is_recorded =
        launch.recorder && run->recording->End(*launch.recorder, profile.place);
    run->Add(std::move(profile), is_recorded);
    elapsed = std::max(elapsed, end);
    idle_watchers.push_back(std::move(launch.watchers));
    for (models::Observer* observer : run->observers)
      observer->OnLaunchEnd(outcome.duration, !outcome.fault);
    launch.on_end(end, outcome.fault);
  }

  // A chip that has thrown cannot go on, nor can its launches.
  void Abandon() {
    TakeFindingsSoFar();
    chip.reset();
    for (auto& [launch_id, launch] : std::exchange(under_way, {})) {
      launch.on_end(elapsed, models::Finding{.kind = isa::FaultKind::kCrash,
                                             .message = "the simulation stopped"});
    }
  }

  std::shared_ptr<Run> run;
  int id;
  models::GlobalMemory gm;
  CheckerMemory checker_memory;
  std::vector<std::unique_ptr<Watchers>> idle_watchers;
  std::map<models::LaunchId, LaunchUnderWay> under_way;
  models::Cycles elapsed = 0;
  std::unique_ptr<models::Chip> chip;
};

Device::Device(models::Platform platform, DeviceOptions options)
    : state_(std::make_unique<State>(
          std::make_shared<Run>(Run{std::move(platform), std::move(options)}), 0)) {}

Device::Device(const Device& first, int id)
    : state_(std::make_unique<State>(first.state_->run, id)) {}

Device::~Device() = default;

void* Device::Allocate(size_t bytes) {
  const models::Allocation& allocation = state_->gm.Allocate(bytes);
  state_->checker_memory.undefined_gm.OnAllocate(allocation);
  return reinterpret_cast<void*>(allocation.range.begin);
}

void Device::Free(void* pointer) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const isa::ByteRange mapped = state_->gm.Free(address);
  if (state_->chip) state_->chip->HostFree(mapped);
  state_->checker_memory.undefined_gm.OnFree(address);
  state_->ReviewRaces();
}

bool Device::Holds(const void* pointer, size_t bytes) const {
  const isa::ByteRange range = RangeOf(pointer, bytes);
  const models::Allocation* allocation = state_->gm.Find(range.begin);
  return allocation != nullptr && range.begin <= allocation->range.end &&
         bytes <= allocation->range.end - range.begin;
}

bool Device::IsComputed(const void* pointer, size_t bytes) const {
  const isa::ByteRange range = RangeOf(pointer, bytes);
  const models::Allocation* allocation = state_->gm.Find(range.begin);
  return allocation == nullptr || Intersect(allocation->uncomputed, range).empty();
}

void Device::NoteHostWrite(const void* pointer, size_t bytes) {
  NoteCopy(pointer, nullptr, nullptr, bytes);
}

void Device::NoteCopy(const void* pointer, Device* from, const void* source, size_t bytes) {
  if (bytes == 0) return;
  if (!Holds(pointer, bytes))
    throw InputError(fmt::format("the host writes {} bytes at {}, which no device allocation holds",
                                 bytes, pointer));
  const isa::ByteRange range = RangeOf(pointer, bytes);
  models::Allocation& allocation = *state_->gm.Find(range.begin);
  UndefinedGm& undefined = state_->checker_memory.undefined_gm;
  if (from == nullptr) {
    undefined.OnHostWrite(allocation, range);
  } else {
    const isa::ByteRange read = RangeOf(source, bytes);
    undefined.OnCopy(allocation, range.begin, from->state_->checker_memory.undefined_gm,
                     *from->state_->gm.Find(read.begin), read);
  }
  state_->ReviewRaces();
  if (range.begin <= allocation.uncomputed.begin && range.end >= allocation.uncomputed.end)
    allocation.uncomputed = {};
  state_->Chip().HostWrite(range);
}

void Device::Prefetch(const void* pointer, size_t bytes) {
  state_->Chip().Prefetch(RangeOf(pointer, bytes));
}

void Device::NoteHostRead(const void* pointer, size_t bytes) {
  if (!options().check_hazards) return;
  const isa::ByteRange range = RangeOf(pointer, bytes);
  if (const models::Allocation* allocation = state_->gm.Find(range.begin))
    state_->checker_memory.undefined_gm.OnHostRead(*allocation, range, findings());
}

void Device::CopyToDevice(void* device, const void* host, size_t bytes) {
  NoteHostWrite(device, bytes);
  std::memmove(device, host, bytes);
}

LaunchProfile Device::Launch(const models::Kernel& kernel, uint32_t blocks, uint32_t stream) {
  bool ended = false;
  std::optional<models::Finding> fault;
  Start(kernel, blocks, stream, elapsed(), [&](models::Cycles /*end*/, const auto& stopped_by) {
    ended = true;
    fault = stopped_by;
  });
  while (!ended) RunUntilALaunchEnds();
  if (fault) throw KernelFault(fault->kind, fault->message);
  return launches().back();
}

void Device::Start(models::Kernel kernel, uint32_t blocks, uint32_t stream, models::Cycles earliest,
                   OnEnd on_end, HostCaller caller, models::Observer* own_observer) {
  CheckBlockCount(kernel, blocks);
  const Run& run = *state_->run;
  LaunchUnderWay launch{.watchers = state_->FreeWatchers(),
                        .recorder = run.recording ? run.recording->Begin() : nullptr,
                        .stream = stream,
                        .on_end = std::move(on_end),
                        .caller = caller};
  launch.own_observers = {&launch.watchers->profiler};
  if (run.options.check_hazards) launch.own_observers.push_back(&launch.watchers->checker);
  if (launch.recorder) launch.own_observers.push_back(launch.recorder);
  if (own_observer) launch.own_observers.push_back(own_observer);
  std::vector<models::Observer*> observers = launch.own_observers;
  observers.insert(observers.end(), run.observers.begin(), run.observers.end());

  launch.watchers->findings.BeginKernel(kernel.name);
  for (models::Observer* observer : observers) observer->OnLaunchBegin(kernel, blocks);
  const models::LaunchId id = state_->Chip().Submit(
      {std::move(kernel), blocks, earliest, std::move(observers), &launch.watchers->findings});
  state_->under_way.emplace(id, std::move(launch));
}

void Device::RunUntilALaunchEnds() {
  models::LaunchOutcome outcome;
  try {
    outcome = state_->Chip().RunUntilALaunchEnds();
  } catch (...) {
    state_->Abandon();
    throw;
  }
  state_->End(std::move(state_->under_way.extract(outcome.id).mapped()), outcome);
}

size_t Device::launches_under_way() const { return state_->under_way.size(); }

void Device::GiveUpLaunches() { state_->TakeFindingsSoFar(); }

void Device::MarkFatal(const models::Finding& finding) {
  state_->run->fatal.insert(KeyOf(finding));
}

bool Device::IsFatal(const models::Finding& finding) const {
  return finding.severity == isa::Severity::kError && state_->run->fatal.contains(KeyOf(finding));
}

const models::Allocation* Device::AllocationAt(uintptr_t address) const {
  return state_->gm.Find(address);
}

void Device::AddObserver(models::Observer& observer) {
  state_->run->observers.push_back(&observer);
}
void Device::RecordInto(timeline::Recording& recording) { state_->run->recording = &recording; }

int Device::id() const { return state_->id; }
size_t Device::allocated_bytes() const { return state_->gm.allocated_bytes(); }
const models::Platform& Device::platform() const { return state_->run->platform; }
const DeviceOptions& Device::options() const { return state_->run->options; }
const std::vector<LaunchProfile>& Device::launches() const { return state_->run->launches; }
models::Findings& Device::findings() { return state_->run->findings; }
const models::Findings& Device::findings() const { return state_->run->findings; }
models::Cycles Device::elapsed() const { return state_->elapsed; }

}  // namespace aicsim::sim
