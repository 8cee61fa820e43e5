// A simulated card, as a host program sees it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "models/chip.h"
#include "models/diagnosis/finding.h"
#include "models/kernel.h"
#include "models/observer.h"
#include "models/platform/platform.h"
#include "sim/profile/profile.h"
#include "sim/runtime/host_sites.h"

namespace aicsim::timeline {
class Recording;
}

namespace aicsim::sim {

struct DeviceOptions {
  bool timing_only = false;  // The same cycles, without the arithmetic.
  int threads = 0;           // Host threads for the cube work; 0 takes every host core.
  // A launch is stopped as a runaway after this many cycles, or after a hundredth of them in
  // which no core ends a block or moves on to another place in GM.
  double cycle_budget = 2e10;
  bool check_hazards = true;  // Off only to measure what the checker costs.
  // If set, a flag or barrier for which this holds is left out. It sees the kind, pipe, flag, core
  // and site. This tries a kernel without some of its synchronisation, with no recompile.
  std::function<bool(const models::Event&)> drops_sync = {};
  // If set, this model of main memory stands in for the HBM of the platform.
  models::MemoryBinder bind_memory = {};
  models::Start start = models::Start::kProfiled;
};

// Throws InputError unless a launch may have that many.
void CheckBlockCount(const models::Kernel& kernel, uint32_t blocks);

// SystemC runs one scheduler at a time, so in a process only one call into any Device may be under
// way. Run simulations side by side in separate processes.
class Device {
 public:
  // Gets the launch's end, and the fault that stopped it, if one did.
  using OnEnd = std::function<void(models::Cycles, const std::optional<models::Finding>&)>;

  explicit Device(models::Platform platform, DeviceOptions options = {});
  // Another card of the same run, with a chip and GM of its own. The platform, the options, the
  // observers, `launches` and `findings` are the run's.
  Device(const Device& first, int id);
  ~Device();

  // Global memory. Pointers are 512-byte aligned and the host may use them directly, but should
  // call NoteHostWrite when it has. Bad sizes and pointers throw InputError.
  void* Allocate(size_t bytes);
  void Free(void* pointer);
  void NoteHostWrite(const void* pointer, size_t bytes);
  // The same, where `from` may hold the source. What is undefined there stays so.
  void NoteCopy(const void* pointer, Device* from, const void* source, size_t bytes);
  // The host takes these bytes as results, so never-written data among them is a finding.
  void NoteHostRead(const void* pointer, size_t bytes);
  // Into L2, at once.
  void Prefetch(const void* pointer, size_t bytes);
  void CopyToDevice(void* device, const void* host, size_t bytes);
  // Whether one live allocation holds all these bytes.
  bool Holds(const void* pointer, size_t bytes) const;
  // False where a timing-only launch would have written some of these bytes.
  bool IsComputed(const void* pointer, size_t bytes) const;
  // The live allocation that holds the byte, or whose gap does; else null.
  const models::Allocation* AllocationAt(uintptr_t address) const;
  size_t allocated_bytes() const;

  // Runs to the end. A fault that stops the kernel is added to the findings, then thrown as
  // KernelFault; the device stays usable. Other findings, races among them, are only added.
  LaunchProfile Launch(const models::Kernel& kernel, uint32_t blocks, uint32_t stream = 0);

  // Hands a launch to the chip, where it takes free cores from `earliest` on. It runs, and
  // `on_end` is called, inside RunUntilALaunchEnds. `own_observer` sees the events of this launch
  // alone.
  void Start(models::Kernel kernel, uint32_t blocks, uint32_t stream, models::Cycles earliest,
             OnEnd on_end, HostCaller caller = nullptr, models::Observer* own_observer = nullptr);
  void RunUntilALaunchEnds();
  size_t launches_under_way() const;
  // For a process that ends in mid-launch: adds what those launches have found so far.
  void GiveUpLaunches();

  // Both must outlive the launches that follow. An observer gets overlapping launches interleaved,
  // and OnLaunchEnd once the launch is among `launches` and its findings among `findings`.
  void AddObserver(models::Observer& observer);
  void RecordInto(timeline::Recording& recording);

  int id() const;
  const models::Platform& platform() const;
  const DeviceOptions& options() const;
  const std::vector<LaunchProfile>& launches() const;  // In order of ending.
  models::Findings& findings();
  const models::Findings& findings() const;
  // Marks a finding as having stopped a launch or the program, so that no waiver hides it.
  void MarkFatal(const models::Finding& finding);
  bool IsFatal(const models::Finding& finding) const;
  // When this device's latest launch ended.
  models::Cycles elapsed() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace aicsim::sim
