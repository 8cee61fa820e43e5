// A kernel's flags, barriers and locks: checked against what its core has, then issued.
// One that names a pipe which the core lacks is dropped. Faults are thrown as KernelFault.
#pragma once

#include "models/event_kind.h"

namespace aicsim::models {

class Scalar;

void SetFlag(Scalar& scalar, isa::Pipe from, isa::Pipe to, int id);
void WaitFlag(Scalar& scalar, isa::Pipe from, isa::Pipe to, int id);
void Barrier(Scalar& scalar, isa::Pipe pipe);
// `stored` is for a flag that the scalar unit sends as a store, which follows no other pipe.
void CrossCoreFlag(Scalar& scalar, EventKind kind, int mode, isa::Pipe pipe, int id,
                   bool stored = false);
void MutexOperation(Scalar& scalar, EventKind kind, isa::Pipe pipe, int id);

}  // namespace aicsim::models
