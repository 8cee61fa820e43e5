// What the chip tells the profile, the checker and the timeline.
//
// Events of one pipe arrive in program order, and every event arrives after all that it waited
// for. Pipes run ahead of each other on the host, so events do not arrive in order of time.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "isa/description.h"
#include "models/diagnosis/source_sites.h"
#include "models/event_kind.h"
#include "models/kernel.h"
#include "models/timing/cost.h"

namespace aicsim::isa {
class Memories;
struct InstructionType;
struct Registers;
}  // namespace aicsim::isa

namespace aicsim::models {

class Executor;
struct Stretch;
namespace vf {
struct FunctionTime;
}

// Cores are numbered group by group: a cube core, then its two vector cores.
using CoreId = int;
inline constexpr int kCoresPerGroup = 3;

constexpr int GroupOf(CoreId core) { return core / kCoresPerGroup; }
constexpr isa::CoreKind KindOf(CoreId core) {
  return core % kCoresPerGroup == 0 ? isa::CoreKind::kCube : isa::CoreKind::kVector;
}
// The core whose on-chip memory `operand` names, when `core` uses it.
constexpr CoreId HolderOf(CoreId core, const isa::Operand& operand) {
  if (isa::Owner(operand.memory) == KindOf(core)) return core;
  const CoreId cube = GroupOf(core) * kCoresPerGroup;
  return core == cube ? cube + 1 + operand.sub_block : cube;
}
// As the vendor's simulator names it: "core3.cubecore0", "core3.veccore1".
std::string CoreName(CoreId core);

// Counts from 1 in each launch, in order of arrival.
using EventId = uint64_t;
inline constexpr EventId kLaunchStart = 0;

// What decided when an event started.
enum class Cause : uint8_t {
  kIssue,     // The scalar unit got there no sooner. It has run freely since `cause` released it.
  kPipe,      // `cause` held the same pipe.
  kDrain,     // `cause`, earlier work that this event must follow, had not landed.
  kSignal,    // `cause` set the flag or released the lock.
  kUnitFlag,  // `cause` held the L0C blocks.
};

struct Flag {
  isa::Pipe from = isa::Pipe::kScalar;  // In-core flags only.
  isa::Pipe to = isa::Pipe::kScalar;
  uint8_t id = 0;
  uint8_t mode = 0;  // Cross-core flags only.
};

// Times count from the start of the launch, its overhead included.
struct Event {
  EventId id = 0;
  EventKind kind = EventKind::kInstruction;
  isa::Pipe pipe = isa::Pipe::kScalar;
  bool automatic = false;  // Inserted by auto-sync.
  Cause reason = Cause::kIssue;
  Flag flag;
  CoreId core = 0;
  SiteId site = kUnknownSite;
  uint32_t clobbers = 0;  // How many of the places before `sequence` are those of clobbers.
  EventId cause = kLaunchStart;
  uint64_t sequence = 0;    // Place in its core's program order.
  Cycles scalar = 0;        // Scalar work since the core's previous event, this issue included.
  Cycles scalar_since = 0;  // When the scalar unit last came out of a stall.
  EventId scalar_cause = kLaunchStart;  // The event that ended that stall.
  Cycles scalar_total = 0;  // The sum of `scalar` over this core's events in the launch so far.
  Cycles issued = 0;
  Cycles ready = 0;  // Issued, with its pipe free. A wait stalls from here to `start`.
  Cycles start = 0;
  Cost cost;
  // The events of other pipes or cores that this one had to follow: the sets that a wait consumed,
  // the unlock before a lock, or the unit flag's other side.
  std::span<const EventId> after;
  // For instructions, scalar accesses and cache traffic. Valid during the call, as is `after`.
  const isa::Description* description = nullptr;
  // For instructions, and valid as long. `memories` is null in a timing-only run, and does not show
  // what a cube core has held back.
  const isa::InstructionType* type = nullptr;
  const void* instruction = nullptr;
  const isa::Memories* memories = nullptr;
  const vf::FunctionTime* function = nullptr;  // For a vector function, and valid as long.

  Cycles released() const { return start + cost.occupancy; }
  Cycles end() const { return released() + cost.latency; }
};

// The API's name for the event, such as "Mmad" or "WaitFlag".
const char* Name(const Event& event);

// On-chip space that a kernel set aside.
struct Buffer {
  isa::Memory memory = isa::Memory::kUb;
  uint32_t address = 0;
  uint32_t bytes = 0;
  const char* holder = "";  // Such as "TQue<VECIN>".
  SiteId site = kUnknownSite;

  bool operator==(const Buffer&) const = default;
};

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void OnLaunchBegin(const Kernel& /*kernel*/, uint32_t /*blocks*/) {}
  virtual void OnBlockBegin(CoreId /*core*/, const BlockPosition& /*position*/, Cycles /*time*/) {}
  virtual void OnBuffer(CoreId /*core*/, const Buffer& /*buffer*/) {}
  virtual void OnPolling(SiteId /*site*/) {}
  virtual void OnReposting(SiteId /*site*/) {}
  virtual void OnCacheDrop(CoreId /*core*/, uint64_t /*line*/) {}
  // While GM still has the bytes that the event replaces. Its OnEvent comes next.
  virtual void BeforeGmWrite(const Event& /*event*/, Executor& /*executor*/) {}
  // Just before an instruction whose description is `steered` computes. Its OnEvent comes next.
  virtual void OnSteered(const Event& /*event*/) {}
  // The footprint of a block of threads, piece by piece as they run. Its OnEvent comes when L2 has
  // served it, and has only the hulls of what it touched in UB.
  virtual void OnThreads(const Event& /*event*/, const Stretch& /*stretch*/) {}
  virtual void OnEvent(const Event& /*event*/) {}
  virtual void OnClobber(const Event& /*event*/) {}
  // For the first entry of each pipe that a deadlock holds. It has no number and never starts.
  virtual void OnOpenWait(const Event& /*event*/) {}
  // Follows the block's kBlockEnd event.
  virtual void OnBlockEnd(CoreId /*core*/, const isa::Registers& /*registers*/) {}
  // Also after a fault, with the time reached so far.
  virtual void OnLaunchEnd(Cycles /*duration*/, bool /*completed*/) {}
};

}  // namespace aicsim::models
