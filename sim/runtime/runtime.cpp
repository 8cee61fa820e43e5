#include "sim/runtime/runtime.h"

#include <fmt/core.h>

#include <atomic>

#include "models/memory/closed_pages.h"

namespace aicsim::sim {
namespace {

constinit thread_local int nested_turns = 0;
constinit std::atomic<bool> is_any_threads_turn = false;

uint64_t NextSerialNumber() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

}  // namespace

Runtime::Runtime(models::Platform platform, DeviceOptions options)
    : serial_number_(NextSerialNumber()),
      cards_{Card{std::make_unique<Device>(std::move(platform), std::move(options))}},
      races_(cards_[0].device->findings(),
             [this](isa::ByteRange range) { return NameBytes(range); }) {}

void Runtime::BeginTurn() {
  mutex_.lock();
  if (nested_turns++ == 0) is_any_threads_turn = true;
}

void Runtime::EndTurn() {
  if (nested_turns == 1 && after_turn_) {
    models::closed_pages::Close(/*remember=*/!scheduler_.idle());
    pinned_memory_.Protect();
  }
  if (--nested_turns == 0) {
    is_any_threads_turn = false;
    if (after_turn_) after_turn_();
  }
  mutex_.unlock();
}

bool Runtime::IsAnyThreadsTurn() { return is_any_threads_turn; }
bool Runtime::IsThisThreadsTurn() { return nested_turns > 0; }

Runtime::HostThread& Runtime::this_thread() const {
  static constinit thread_local HostThread thread;
  if (thread.runtime != serial_number_) thread = {.runtime = serial_number_};
  return thread;
}

Device& Runtime::device(int id) {
  std::unique_ptr<Device>& device = cards_.at(id).device;
  if (!device) device = std::make_unique<Device>(*cards_[0].device, id);
  return *device;
}

Device* Runtime::HolderOf(const void* pointer) {
  for (const Card& card : cards_) {
    if (card.device && card.device->Holds(pointer, 1)) return card.device.get();
  }
  return nullptr;
}

void Runtime::SetDevice(int id) {
  ++cards_.at(id).users;
  this_thread().device = id;
  this_thread().context = nullptr;
}

void Runtime::ResetDevice(int id, bool force) {
  Card& card = cards_.at(id);
  card.users = force ? 0 : std::max(card.users - 1, 0);
  if (card.users == 0 && FindContext(card.default_context)) DestroyContext(card.default_context);
}

void* Runtime::AddContext(int device_id) {
  void* handle = contexts_.Add({device(device_id)});
  Context& context = *FindContext(handle);
  context.default_stream = FindStream(AddStream(context));
  return handle;
}

void* Runtime::CreateContext(int device_id) {
  void* handle = AddContext(device_id);
  SetCurrentContext(handle);
  return handle;
}

void Runtime::DestroyContext(void* handle) {
  const Context* context = FindContext(handle);
  for (auto next = streams_.begin(); next != streams_.end();) {
    auto& [stream_handle, stream] = *next++;
    if (&stream.context != context) continue;
    last_released_stream_ = std::max<const void*>(last_released_stream_, stream_handle);
    DestroyStream(stream_handle);
  }
  contexts_.Remove(handle);
}

void Runtime::SetCurrentContext(void* handle) {
  this_thread().context = handle;
  this_thread().device = FindContext(handle)->device.id();
}

void* Runtime::CurrentContextHandle() {
  const HostThread& thread = this_thread();
  if (FindContext(thread.context)) return thread.context;
  void*& default_context = cards_[thread.device].default_context;
  if (!FindContext(default_context)) default_context = AddContext(thread.device);
  return default_context;
}

void* Runtime::AddStream(Context& context) {
  if (free_stream_numbers_.empty()) free_stream_numbers_.insert(stream_numbers_++);
  return streams_.Add(
      {context, free_stream_numbers_.extract(free_stream_numbers_.begin()).value()});
}

void Runtime::DestroyStream(void* handle) {
  Stream& stream = *FindStream(handle);
  Synchronize(stream);
  free_stream_numbers_.insert(stream.number);
  streams_.Remove(handle);
}

Stream* Runtime::FindStream(const void* handle) {
  return handle == nullptr ? current_context().default_stream : streams_.Find(handle);
}

void Runtime::Enqueue(Stream& stream, Work work) {
  if (const auto* launch = std::get_if<LaunchTask>(&work))
    CheckBlockCount(launch->kernel, launch->blocks);
  stream.clock.Join(host_clock_);
  if (const auto* wait = std::get_if<WaitTask>(&work)) stream.clock.Join(wait->record->after);
  Task task{.work = std::move(work),
            .number = ++tasks_,
            .queued_at = std::max(this_thread().time, stream.context.device.elapsed()),
            .after = stream.clock};
  stream.clock.Add(stream.number, task.number);
  if (const auto* memory = std::get_if<MemoryTask>(&task.work); memory && after_turn_) {
    for (const Touch& touch : memory->footprint) {
      if (pinned_memory_.BytesFrom(reinterpret_cast<void*>(touch.address)) == 0) continue;
      pinned_memory_.Lend({memory->call, false, memory->caller, stream.number, task.number}, touch);
    }
  }
  scheduler_.Enqueue(stream, std::move(task));
}

void Runtime::Record(Event& event, Stream& stream) {
  event.latest = std::make_shared<EventRecord>(EventRecord{stream.context.device});
  Enqueue(stream, RecordTask{event.latest});
  event.latest->after = stream.clock;
}

void Runtime::WaitUntil(models::Cycles time) {
  this_thread().time = std::max(this_thread().time, time);
}

void Runtime::Follow(const StreamClock& clock) {
  host_clock_.Join(clock);
  pinned_memory_.EndLoansBefore(host_clock_);
  races_.Forget([this](uint32_t stream, TaskNumber task) {
    return host_clock_.Follows(stream, task) && scheduler_.AllFollow(stream, task);
  });
}

std::optional<StreamFault> Runtime::Synchronize(Stream& stream) {
  scheduler_.Finish(stream);
  Follow(stream.clock);
  WaitUntil(stream.free_at);
  return stream.fault ? stream.fault : stream.context.stopped_by;
}

std::optional<StreamFault> Runtime::Synchronize(const EventRecord& record) {
  scheduler_.Finish(record);
  Follow(record.after);
  WaitUntil(*record.time);
  return record.fault;
}

std::optional<StreamFault> Runtime::Synchronize(Device& device) {
  std::optional<StreamFault> first;
  for (auto& [handle, stream] : streams_) {
    if (&stream.context.device != &device) continue;
    std::optional<StreamFault> fault = Synchronize(stream);
    if (!first) first = std::move(fault);
  }
  return first;
}

void Runtime::CatchUp(Device& device) {
  scheduler_.Finish(device);
  WaitUntil(device.elapsed());
}

void Runtime::GiveUpLaunches() {
  for (const Card& card : cards_) {
    if (card.device) card.device->GiveUpLaunches();
  }
}

void* Runtime::Allocate(size_t bytes) {
  void* pointer = current_device().Allocate(bytes);
  races_.CheckAllocation(host_clock_);
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  if (after_turn_)
    models::closed_pages::Add({address, address + bytes + models::GlobalMemory::kGapBytes});
  return pointer;
}

void Runtime::CheckBlockingCall(const char* call, const Footprint& footprint) {
  races_.Check({call}, host_clock_, footprint);
}

void Runtime::CheckFree(const char* call, const void* pointer, size_t bytes) {
  races_.CheckFree({call}, host_clock_, pointer, bytes);
}

void Runtime::AdmitHostAccess(const Touch& access) {
  const std::scoped_lock lock(mutex_);
  while (const auto loan = pinned_memory_.TakeClashingLoan(access)) {
    device(0).findings().Add(races_.Describe(loan->task, loan->touch, {"the host"}, access,
                                             Intersect(loan->touch.hull(), access.hull())));
  }
  pinned_memory_.Allow(access);
}

bool Runtime::AdmitTrappedAccess(uintptr_t address) {
  if (IsThisThreadsTurn() && models::closed_pages::Open({address, address + 1})) return true;
  if (!PinnedMemory::MayBeLent({address, address + 1})) return false;
  const std::scoped_lock lock(mutex_);
  const std::optional<Touch::Use> use = pinned_memory_.UseThatTraps(address);
  if (use) AdmitHostAccess({address, {1}, *use});
  // Another thread may have ended the loan since the trap.
  return use || pinned_memory_.BytesFrom(reinterpret_cast<void*>(address)) != 0;
}

std::string Runtime::NameBytes(isa::ByteRange range) {
  if (!isa::IsDevicePointer(range.begin)) return "a host buffer";
  for (const Card& card : cards_) {
    const models::Allocation* holder =
        card.device ? card.device->AllocationAt(range.begin) : nullptr;
    if (holder == nullptr) continue;
    return fmt::format("bytes [{}, {}) of GM allocation #{}", range.begin - holder->range.begin,
                       range.end - holder->range.begin, holder->number);
  }
  return "device memory that is not allocated";
}

}  // namespace aicsim::sim
