// The running core, as kernel code sees it. Every front end ends in these calls.
// They are valid only inside a kernel. None throws: a fault is recorded and the core never resumes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "isa/fault_kind.h"
#include "isa/instruction.h"
#include "isa/operand.h"
#include "models/kernel_type.h"
#include "sim/uses.h"

namespace aicsim::isa {
struct Registers;
}
namespace aicsim::models {
struct Platform;
struct ScalarOperations;
}  // namespace aicsim::models

namespace aicsim::core {

bool InKernel();
const isa::Target& Target();
const models::Platform& Platform();
const models::BlockPosition& Block();

// The scalar unit's time, in core cycles since the device was opened.
double Now();

enum class Route : uint8_t {
  kTensor,    // GetValue and SetValue: through the data cache, and seen by auto-sync.
  kPointer,   // Through the data cache, unseen by auto-sync.
  kUncached,  // Straight to GM.
  // As kTensor, for a library that only stores what it computes from its loads. Undefined data is
  // then not reported at the loads, but goes on with the stores that follow them.
  kCarried,
  kInterlocked,  // Of a result register for which the scalar unit waits by itself.
};

// An instruction for a pipe that this kind of core lacks is a fault. The vendor's API drops most
// such calls, so that one source serves both halves of a MIX kernel: that is the caller's job.
// An intrinsic goes by kPointer, which auto-sync does not see.
void Issue(const isa::InstructionType& type, const void* instruction, Route route = Route::kTensor);

template <class Instruction>
void Issue(const Instruction& instruction, Route route = Route::kTensor) {
  Issue(isa::kInstructionType<Instruction>, &instruction, route);
}

// The vendor's implementation of this call may overwrite these bytes of UB or the result registers.
// At its place in the vector pipe's order this is a write that leaves them undefined. It takes no
// time, and shows in no timeline or count. `what` is a literal: "the scratch space of Select".
void Clobber(const isa::Operand& at, uint32_t bytes, const char* what);

const isa::Registers& Registers();
// Costs one register write.
isa::Registers& WriteRegisters();
// Costs two, which also pass through the vector pipe.
void WriteMask(uint64_t high, uint64_t low);

// Flags and barriers that name a pipe which this core lacks are dropped.
void SetFlag(isa::Pipe from, isa::Pipe to, int id);
void WaitFlag(isa::Pipe from, isa::Pipe to, int id);
void Barrier(isa::Pipe pipe);
void BarrierAll();

// Modes 0, 1, 2 and 4 of the manual. On 2201 a wait holds the scalar unit whatever `pipe` says.
AICSIM_USES(signal) void CrossCoreSetFlag(int mode, isa::Pipe pipe, int id);
AICSIM_USES(signal) void CrossCoreWaitFlag(int mode, isa::Pipe pipe, int id);

// The mutexes of 3510.
void Lock(isa::Pipe pipe, int id);
void Unlock(isa::Pipe pipe, int id);

// Scalar loads and stores, in GM, UB or the result registers.
void Load(const isa::Operand& from, void* value, size_t bytes, Route route = Route::kTensor);
AICSIM_USES(move)
void Store(const isa::Operand& to, const void* value, size_t bytes, Route route = Route::kTensor);
// Auto-sync alone, for a reference that the kernel may then read or write through.
AICSIM_USES(move) void AutoSyncReference(const isa::Operand& at, size_t bytes);
// One indivisible change of GM, past the data cache.
AICSIM_USES(move)
void AtomicUpdate(const isa::Operand& at, size_t bytes, void (*update)(void* value, void* context),
                  void* context);

// A debugger's view of any memory that this core can name: it takes no time and no observer sees
// it. False if a timing-only run has not computed these bytes.
bool Inspect(const isa::Operand& at, void* value, size_t bytes);

// Says that the scalar loads of this source line poll: they learn what the writers of their bytes
// knew, and do not race with them. The driver says so for the loops that it compiles.
void DeclarePolling();
// Says that this line repeats its store until all have seen it, so no other write can undo it.
void DeclareReposting();

// Write dirty lines back and drop them from the data cache.
void FlushCacheLine(uint64_t address);
void FlushCache();

// Start fetching a line of GM, or the code that follows, without waiting for it.
void PreloadCacheLine(uint64_t address);
void PreloadCode(int64_t bytes);
bool IsPreloadingCode();

// Charges the scalar unit for library code, whose machine operations the driver does not count.
void Spend(const models::ScalarOperations& operations);
// Ordinary ones only. It also takes the count of the kernel's own.
void SpendOperations(uint64_t operations);
void SpendCycles(double cycles);
// For one slow operation, which takes no room in the instruction cache.
void Stall(double cycles);

// Tells the observers who holds on-chip space. `holder` must be a literal.
void DeclareBuffer(isa::Memory memory, uint32_t address, uint32_t bytes, const char* holder);

// The user's call stack at this call, for a finding that comes later.
uint32_t CurrentSite();

struct Problem {
  isa::FaultKind kind;
  const char* message;
  const char* hint = "";
  // A second place to show, from CurrentSite, and what happened there.
  uint32_t earlier_site = 0;
  const char* earlier_label = "";
};

// Findings at the current source line. The kernel goes on after Report.
void Report(isa::Severity severity, const Problem& problem);
[[noreturn]] void Fail(const Problem& problem);

// State of a library, such as TPipe's event ids: made on first use, one per running block.
void* BlockState(const void* key, void* (*make)(), void (*destroy)(void*));

template <class State>
State& BlockState() {
  static constinit char key = 0;
  return *static_cast<State*>(BlockState(
      &key, []() -> void* { return new State(); },
      [](void* state) { delete static_cast<State*>(state); }));
}

}  // namespace aicsim::core
