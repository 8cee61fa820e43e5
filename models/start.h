// What the caches hold when a kernel first runs. From there on they follow what the launches do.
#pragma once

#include <array>
#include <cstdint>

namespace aicsim::models {

enum class Start : uint8_t {
  // As the vendor's operator profiler leaves them. It warms the kernel up, and then streams several
  // times L2's size through the chip: the code is still in the cores, but L2 and the TLBs are
  // swept.
  kProfiled,
  kCold,  // The device has run nothing.
  kWarm,  // As in back-to-back launches: code and translations are there, and the inputs in L2.
};

inline constexpr std::array kStartNames = {"profiled", "cold", "warm"};

constexpr const char* Name(Start start) { return kStartNames[static_cast<int>(start)]; }

}  // namespace aicsim::models
