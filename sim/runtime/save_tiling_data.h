// A tiling class's copy into a program's buffer, checked as the runtime's copies are.
#pragma once

#include <cstddef>

namespace aicsim::host {

// Reports a buffer that is too small, and then copies nothing.
void SaveTilingData(void* buffer, size_t capacity, const void* data, size_t bytes);

}  // namespace aicsim::host
