#include <fmt/core.h>

#include "isa/errors.h"
#include "sim/io/platform_file.h"
#include "sim/program/kernel_table.h"

int aicsim_platform_architecture(const char* platform) noexcept {
  try {
    return static_cast<int>(aicsim::sim::LoadPlatform(platform).architecture);
  } catch (const aicsim::InputError& error) {
    fmt::print(stderr, "aicsim: error: {}\n", error.what());
    return 0;
  }
}
