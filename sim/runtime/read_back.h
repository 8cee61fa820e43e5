// What a program copies from the device to the host, by which a sweep compares its points.
#pragma once

#include <cstddef>

namespace aicsim::sim {

inline constexpr const char* kReadBackFileVariable = "AICSIM_READ_BACK_FILE";

// Adds the bytes to the file that the variable names, if it is set. Throws InputError.
void NoteReadBack(const void* data, size_t bytes);

}  // namespace aicsim::sim
