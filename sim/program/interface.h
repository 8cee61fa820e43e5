// Refuses compiled code that saw other headers than this library did. Kernels share the layout of
// every instruction with the library, so such code would run the wrong ones.
#pragma once

#include <string>

namespace aicsim::program {

// A line for each of aicsim's headers: a digest of its bytes, a space and its path. The build
// generates it with header_digests.cmake.
extern const char* const kHeaderDigests;

// Loads a shared library that was just compiled, for good.
// Throws InputError where it does not link or is refused.
void LoadLibrary(const std::string& path);

}  // namespace aicsim::program
