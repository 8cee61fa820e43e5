// Keeps the host out of GM, so that its use of a device pointer traps as on a board. The simulator
// opens what it touches, and the cost follows that, not what is allocated.
#pragma once

#include "isa/footprint.h"

namespace aicsim::models::closed_pages {

// These two take whole allocations, with their gaps.
void Add(isa::ByteRange range);
void Remove(isa::ByteRange range);
bool Holds(uint64_t address);

// Returns whether any of it was closed. A signal handler may call this.
bool Open(isa::ByteRange range);

// Before the host goes on. With `remember`, Reopen restores what instructions under way have
// opened.
void Close(bool remember);
void Reopen();

}  // namespace aicsim::models::closed_pages
