#include "sim/core_api.h"

#include <cstring>
#include <stdexcept>

#include "isa/errors.h"
#include "isa/flag_message.h"
#include "isa/vector/clobber.h"
#include "models/core/scalar.h"
#include "models/diagnosis/bounds.h"
#include "models/simt/thread_block.h"
#include "models/sync/sync_calls.h"

namespace aicsim::core {
namespace {

using isa::AccessKind;
using isa::Pipe;
using models::EventKind;
using models::Scalar;
using models::ThreadBlock;

Scalar& Running() {
  if (ThreadBlock* threads = ThreadBlock::Running()) [[unlikely]] {
    threads->Fail(isa::FaultKind::kUnsupported,
                  "a SIMT thread calls a function that only the scalar unit has",
                  "call it in the kernel, and pass the result to the threads");
  }
  Scalar* scalar = Scalar::Running();
  if (scalar == nullptr) [[unlikely]] {
    throw InputError("an Ascend C device function was called outside a kernel");
  }
  return *scalar;
}

// Faults must not unwind the kernel, whose destructors would go on issuing.
template <class Call>
void OnScalar(Call&& call) {
  Scalar& scalar = Running();
  isa::FaultKind kind{};
  std::string message;
  try {
    return call(scalar);
  } catch (const KernelFault& fault) {
    kind = fault.kind();
    message = fault.what();
  }
  scalar.Halt(kind, std::move(message));
}

isa::Access ScalarAccess(const isa::Operand& at, size_t bytes, AccessKind kind) {
  return {.at = at, .bursts = {bytes}, .kind = kind, .name = "a value"};
}

void NoteLoad(Scalar& scalar, const isa::Operand& from, const void* value, size_t bytes) {
  scalar.launch().progress().NoteLoad(scalar.core(), from,
                                      {static_cast<const char*>(value), bytes});
}

void Move(isa::Access access, void* value, Route route) {
  if (access.bursts.length == 0) return;
  access.carried = route == Route::kCarried;
  OnScalar([&](Scalar& scalar) {
    models::DataCache& cache = scalar.data_cache();
    if (scalar.recorder().Takes(access)) {
      scalar.recorder().BeforeScalarAccess(access, /*is_checked=*/true);
    } else if (route == Route::kTensor || access.carried) {
      scalar.AutoSyncScalar(access);
    }
    if (route == Route::kInterlocked) scalar.AutoFlag(Pipe::kVector, Pipe::kScalar);
    if (route != Route::kUncached || access.at.memory != isa::Memory::kGm) {
      cache.Access(access, value);
    } else {
      void* bytes = cache.AccessUncached(access);
      std::memcpy(access.writes() ? bytes : value, access.writes() ? value : bytes,
                  access.bursts.length);
    }
    if (!access.writes()) NoteLoad(scalar, access.at, value, access.bursts.length);
  });
}

models::Finding FindingOf(isa::Severity severity, const Problem& problem) {
  const ThreadBlock* threads = ThreadBlock::Running();
  const models::CoreId core = threads != nullptr ? threads->memory().event.core : Running().core();
  models::Finding finding{.severity = severity,
                          .kind = problem.kind,
                          .message = problem.message,
                          .hint = problem.hint,
                          .locations = {{CurrentSite()}},
                          .core = models::CoreName(core)};
  if (problem.earlier_site != models::kUnknownSite)
    finding.locations.push_back({problem.earlier_site, problem.earlier_label});
  return finding;
}

// What the fields of the chip's instructions hold.
constexpr int kEventIds = 8;
constexpr int kCrossCoreIds = 16;

// An id from a variable that nothing has set warns, and counts by its low bits as on the chip.
int SettledId(const char* call, int id, int ids) {
  constexpr uint32_t kUnset = kAicsimUnsetByte * (UINT32_MAX / UINT8_MAX);
  if (static_cast<uint8_t>(id) != kAicsimUnsetByte) [[likely]]
    return id;
  if (!isa::IsAnyOf(id, static_cast<int32_t>(kUnset), static_cast<int16_t>(kUnset),
                    static_cast<uint16_t>(kUnset), static_cast<int8_t>(kUnset),
                    static_cast<uint8_t>(kUnset)))
    return id;
  Running().Report(isa::Severity::kWarning, isa::FaultKind::kUninitialized,
                   std::string(call) + ": the id comes from a variable that nothing has set",
                   "give the variable a value; the chip uses the low bits of whatever it holds");
  return kAicsimUnsetByte % ids;
}

}  // namespace

bool InKernel() { return Scalar::Running() != nullptr || ThreadBlock::Running() != nullptr; }
const isa::Target& Target() { return Running().target(); }
const models::Platform& Platform() { return Running().environment().platform; }

const models::BlockPosition& Block() {
  const ThreadBlock* threads = ThreadBlock::Running();
  return threads != nullptr ? threads->memory().call.position : Running().position();
}

double Now() {
  Scalar& scalar = Running();
  scalar.Spend(Platform().scalar.operation_cycles);
  return scalar.launch().DeviceTime(scalar.time());
}

void Issue(const isa::InstructionType& type, const void* instruction, Route route) {
  OnScalar([&](Scalar& scalar) { scalar.Issue(type, instruction, route != Route::kPointer); });
}

void Clobber(const isa::Operand& at, uint32_t bytes, const char* what) {
  const isa::vector::Clobber clobber{at, bytes, what};
  OnScalar([&](Scalar& scalar) {
    if (bytes != 0 && scalar.Has(Pipe::kVector))
      scalar.IssueClobber(isa::kInstructionType<isa::vector::Clobber>, &clobber);
  });
}

const isa::Registers& Registers() { return Running().registers(); }

isa::Registers& WriteRegisters() { return Running().WriteRegisters(); }

void WriteMask(uint64_t high, uint64_t low) { Running().WriteMask(high, low); }

void SetFlag(Pipe from, Pipe to, int id) {
  OnScalar([&](Scalar& scalar) {
    models::SetFlag(scalar, from, to, SettledId("SetFlag", id, kEventIds));
  });
}
void WaitFlag(Pipe from, Pipe to, int id) {
  OnScalar([&](Scalar& scalar) {
    models::WaitFlag(scalar, from, to, SettledId("WaitFlag", id, kEventIds));
  });
}
void Barrier(Pipe pipe) {
  OnScalar([&](Scalar& scalar) { models::Barrier(scalar, pipe); });
}
void BarrierAll() { Running().IssueSync(EventKind::kBarrierAll, Pipe::kScalar, {}); }

void CrossCoreSetFlag(int mode, Pipe pipe, int id) {
  OnScalar([&](Scalar& scalar) {
    models::CrossCoreFlag(scalar, EventKind::kCrossCoreSet, mode, pipe,
                          SettledId("CrossCoreSetFlag", id, kCrossCoreIds));
  });
}

void CrossCoreWaitFlag(int mode, Pipe pipe, int id) {
  OnScalar([&](Scalar& scalar) {
    models::CrossCoreFlag(scalar, EventKind::kCrossCoreWait, mode, pipe,
                          SettledId("CrossCoreWaitFlag", id, kCrossCoreIds));
  });
}

void Lock(Pipe pipe, int id) {
  OnScalar([&](Scalar& scalar) {
    models::MutexOperation(scalar, EventKind::kLock, pipe,
                           SettledId("Mutex::Lock", id, models::Mutex::kIds));
  });
}
void Unlock(Pipe pipe, int id) {
  OnScalar([&](Scalar& scalar) {
    models::MutexOperation(scalar, EventKind::kUnlock, pipe,
                           SettledId("Mutex::Unlock", id, models::Mutex::kIds));
  });
}

void Load(const isa::Operand& from, void* value, size_t bytes, Route route) {
  Move(ScalarAccess(from, bytes, AccessKind::kRead), value, route);
}

void Store(const isa::Operand& to, const void* value, size_t bytes, Route route) {
  if (to.address == isa::kFlagAddress && route == Route::kUncached) {
    uint64_t word = 0;
    std::memcpy(&word, value, std::min(bytes, sizeof(word)));
    const isa::FlagMessage message(word);
    return OnScalar([&](Scalar& scalar) {
      models::CrossCoreFlag(scalar, EventKind::kCrossCoreSet, message.mode, Pipe::kScalar,
                            message.id, true);
    });
  }
  Move(ScalarAccess(to, bytes, AccessKind::kWrite), const_cast<void*>(value), route);
}

void AutoSyncReference(const isa::Operand& at, size_t bytes) {
  Running().AutoSyncScalar(ScalarAccess(at, bytes, AccessKind::kUpdate));
}

void AtomicUpdate(const isa::Operand& at, size_t bytes, void (*update)(void* value, void* context),
                  void* context) {
  OnScalar([&](Scalar& scalar) {
    void* place = scalar.data_cache().AccessUncached(ScalarAccess(at, bytes, AccessKind::kAtomic));
    // `update` is kernel code, which would reach a pointer to GM through the data cache.
    uint64_t value = 0;
    if (bytes > sizeof(value)) throw std::logic_error("an atomic update of more than 8 bytes");
    std::memcpy(&value, place, bytes);
    NoteLoad(scalar, at, &value, bytes);
    update(&value, context);
    std::memcpy(place, &value, bytes);
  });
}

bool Inspect(const isa::Operand& at, void* value, size_t bytes) {
  bool computed = true;
  OnScalar([&](Scalar& scalar) {
    models::Environment& environment = scalar.environment();
    isa::Description view;
    view.Reset(Target());
    view.name = "DumpTensor";
    view.Read("the tensor", at, {bytes});
    models::CheckBounds(view, environment.gm, scalar.core(), CurrentSite(),
                        scalar.launch().findings());
    if (bytes != 0 && scalar.recorder().Takes(view.accesses.front()))
      scalar.recorder().BeforeScalarAccess(view.accesses.front(), /*is_checked=*/false);
    computed = bytes == 0 || environment.executor.IsComputed(scalar.core(), view.accesses.front());
    environment.executor.Settle();
    if (computed) std::memcpy(value, scalar.memories().At(at), bytes);
  });
  return computed;
}

void DeclarePolling() {
  Running().launch().progress().NotePolling(Running().core(), CurrentSite());
  for (models::Observer* observer : Running().launch().observers())
    observer->OnPolling(CurrentSite());
}

void DeclareReposting() {
  for (models::Observer* observer : Running().launch().observers())
    observer->OnReposting(CurrentSite());
}

void FlushCacheLine(uint64_t address) { Running().data_cache().FlushLine(address); }

void FlushCache() {
  Running().Spend(Platform().scalar.cache_hit_cycles);
  Running().data_cache().FlushAll();
}

void Spend(const models::ScalarOperations& operations) { Running().Spend(operations); }

void SpendOperations(uint64_t operations) {
  Running().Spend(static_cast<double>(operations) * Platform().scalar.operation_cycles);
}

void SpendCycles(double cycles) { Running().Spend(cycles); }

void Stall(double cycles) { Running().Stall(cycles); }

void PreloadCacheLine(uint64_t address) { Running().data_cache().Preload(address); }

void PreloadCode(int64_t bytes) {
  SpendOperations(1);
  Running().instruction_cache().Preload(bytes);
}

bool IsPreloadingCode() {
  SpendOperations(1);
  return Running().instruction_cache().is_preloading();
}

void DeclareBuffer(isa::Memory memory, uint32_t address, uint32_t bytes, const char* holder) {
  for (models::Observer* observer : Running().launch().observers())
    observer->OnBuffer(Running().core(), {memory, address, bytes, holder, CurrentSite()});
}

uint32_t CurrentSite() { return models::CurrentSite(); }

void Report(isa::Severity severity, const Problem& problem) {
  const ThreadBlock* threads = ThreadBlock::Running();
  (threads != nullptr ? threads->memory().findings : Running().launch().findings())
      .Add(FindingOf(severity, problem));
}

void Fail(const Problem& problem) {
  if (ThreadBlock* threads = ThreadBlock::Running())
    threads->Fail(FindingOf(isa::Severity::kError, problem));
  Running().Halt(FindingOf(isa::Severity::kError, problem));
}

void* BlockState(const void* key, void* (*make)(), void (*destroy)(void*)) {
  return Running().kernel().LibraryState(key, make, destroy);
}

}  // namespace aicsim::core
