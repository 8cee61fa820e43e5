// How kernel code records a vector function. Every face of the register instructions ends here.
#pragma once

#include "isa/reg/operation.h"
#include "sim/uses.h"

namespace aicsim::core {

// They nest. The outermost End issues all that was recorded, as one instruction of the vector pipe.
AICSIM_USES(vector) void BeginVectorFunction();
void EndVectorFunction();

// Names the results in `first` and `second`, which may also be among the sources. `call` is a
// literal: the name that the user wrote.
void Record(const char* call, const isa::reg::Operation& operation,
            isa::reg::Value* first = nullptr, isa::reg::Value* second = nullptr);

// Waits for the vector functions that were issued.
AICSIM_USES(vector) int64_t ReadAr();

bool InVectorFunction();

enum class Inspected : uint8_t { kCopied, kNotWritten, kNotComputed };
// For a dump: copies a data register's bytes, once the operations so far have run.
Inspected InspectRegister(isa::reg::Value value, void* bytes);

}  // namespace aicsim::core
