// All that a host program has made: devices, contexts, streams, events and host memory.
#pragma once

#include <array>
#include <map>
#include <mutex>
#include <set>

#include "sim/program/cpu_debug_state.h"
#include "sim/runtime/handle_table.h"
#include "sim/runtime/pinned_memory.h"
#include "sim/runtime/scheduler.h"

namespace aicsim::sim {

struct Event {
  std::shared_ptr<EventRecord> latest;  // Null until it is recorded.
};

// Host threads use it through a LockedRuntime. Handles that are passed in must be live.
class Runtime {
 public:
  static constexpr int kDeviceCount = 8;

  Runtime(models::Platform platform, DeviceOptions options);

  // Made on first use.
  Device& device(int id);
  // The device whose GM holds the byte, or null.
  Device* HolderOf(const void* pointer);

  // A thread that has chosen no context has the default one of its device, at first device 0.
  void SetDevice(int id);
  // The last of as many resets as SetDevice calls destroys the device's default context.
  void ResetDevice(int id, bool force);
  void* CreateContext(int device_id);
  void DestroyContext(void* handle);
  void SetCurrentContext(void* handle);
  void* CurrentContextHandle();
  Context* FindContext(const void* handle) { return contexts_.Find(handle); }
  Context& current_context() { return *FindContext(CurrentContextHandle()); }
  Device& current_device() { return current_context().device; }

  void* CreateStream() { return AddStream(current_context()); }
  void DestroyStream(void* handle);
  // A null handle is the current context's default stream.
  Stream* FindStream(const void* handle);
  // Whether a stream that is gone may have gone with its context.
  bool MayBeReleased(const void* stream) const { return stream <= last_released_stream_; }

  void* CreateEvent() { return events_.Add({}); }
  void DestroyEvent(void* handle) { events_.Remove(handle); }
  Event* FindEvent(const void* handle) { return events_.Find(handle); }

  void Enqueue(Stream& stream, Work work);
  void Record(Event& event, Stream& stream);

  // These order all that the host queues later after what they wait for, and return its fault.
  std::optional<StreamFault> Synchronize(Stream& stream);
  std::optional<StreamFault> Synchronize(const EventRecord& record);
  std::optional<StreamFault> Synchronize(Device& device);
  // Runs what is queued ahead of a blocking copy. A board would not, so this orders nothing.
  void CatchUp(Device& device);

  // See Device::GiveUpLaunches.
  void GiveUpLaunches();

  // aclrtMalloc's memory. Bad sizes throw InputError.
  void* Allocate(size_t bytes);
  // These report races with the tasks that the host has not waited for, once those have run.
  void CheckBlockingCall(const char* call, const Footprint& footprint);
  void CheckFree(const char* call, const void* pointer, size_t bytes);

  // From now on, the host's own accesses trap in aclrtMalloc's memory, and in pinned memory that a
  // task is using. The caller handles SIGSEGV. `after_turn` is called at the end of each turn.
  void GuardMemory(void (*after_turn)()) { after_turn_ = after_turn; }
  // These take the lock, but are no turn, whose end would protect the pages again.
  // Reports a race, if it is one, and lets the access through.
  void AdmitHostAccess(const Touch& access);
  // The same after a trap. False if the trap has another cause.
  bool AdmitTrappedAccess(uintptr_t address);
  // Signal handlers may ask these.
  static bool IsAnyThreadsTurn();
  static bool IsThisThreadsTurn();

  // As in "bytes [0, 64) of GM allocation #2".
  std::string NameBytes(isa::ByteRange range);

  Scheduler& scheduler() { return scheduler_; }
  PinnedMemory& pinned_memory() { return pinned_memory_; }
  program::CpuDebugState& cpu_debug() { return cpu_debug_; }
  // The copies of constant `__gm__` arrays, by device and contents.
  auto& gm_tables() { return gm_tables_; }

 private:
  friend class LockedRuntime;

  struct Card {
    std::unique_ptr<Device> device;
    void* default_context = nullptr;
    int users = 0;
  };
  struct HostThread {
    uint64_t runtime = 0;  // The serial number of the one that the rest is about.
    int device = 0;
    void* context = nullptr;
    // The end of what it has waited for. With a time for each thread, threads that drive different
    // devices do not depend on how the host interleaves them.
    models::Cycles time = 0;
  };

  HostThread& this_thread() const;
  void* AddContext(int device_id);
  void* AddStream(Context& context);
  void WaitUntil(models::Cycles time);
  void Follow(const StreamClock& clock);
  void BeginTurn();
  void EndTurn();

  std::recursive_mutex mutex_;
  uint64_t serial_number_;
  std::array<Card, kDeviceCount> cards_;
  HandleTable<Context, 0> contexts_;
  HandleTable<Stream, 1> streams_;
  HandleTable<Event, 2> events_;
  uint32_t stream_numbers_ = 0;
  std::set<uint32_t> free_stream_numbers_;
  const void* last_released_stream_ = nullptr;
  TaskNumber tasks_ = 0;
  StreamClock host_clock_;  // One for all threads, whose own synchronisation is out of sight.
  StreamRaces races_;
  Scheduler scheduler_{races_};
  PinnedMemory pinned_memory_;
  void (*after_turn_)() = nullptr;  // Null while memory is not guarded.
  program::CpuDebugState cpu_debug_;
  std::map<std::pair<int, std::string>, void*> gm_tables_;
};

// The calling thread's turn with a Runtime.
class LockedRuntime {
 public:
  explicit LockedRuntime(Runtime& runtime) : runtime_(runtime) { runtime_.BeginTurn(); }
  ~LockedRuntime() { runtime_.EndTurn(); }
  LockedRuntime(const LockedRuntime&) = delete;
  LockedRuntime& operator=(const LockedRuntime&) = delete;

  Runtime* operator->() const { return &runtime_; }
  Runtime& operator*() const { return runtime_; }

 private:
  Runtime& runtime_;
};

}  // namespace aicsim::sim
