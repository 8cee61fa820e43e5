#pragma once

#include <cstdint>

constexpr uint32_t kCount = 64;

struct FillTiling {
  int32_t value;
};
