// The ways in which a program may end other than by exit. None of them loses its findings.
#pragma once

#include <cstdint>

#include "isa/footprint.h"

namespace aicsim::sim {

class Session;
enum ExitStatus : int;

// Handles the fatal signals that the program has no handler for.
void CatchEndings();
// An interrupt during a thread's turn with the runtime waits for this call.
void EndIfInterrupted();
// The host's own code has used a device pointer, which ends it as on a board.
[[noreturn]] void EndForDevicePointer(isa::ByteRange bytes);

// For a program that catches KernelFault: a launch that it waits for throws, and does not end it.
void ThrowKernelFaults();

// Null until the program has opened it.
Session* SessionOfProcess();
// Prints and writes the results, and returns the status that they call for. A null `cause` is the
// program's own choice to end.
ExitStatus ReportEarlyEnd(const char* cause, bool run_queued_work);

}  // namespace aicsim::sim
