// Every key of a platform file, declared once with its type, unit, range and meaning.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "models/platform/platform.h"

namespace aicsim::models {

struct PlatformKey {
  std::string name;  // Dotted, as in "memory.ub_bytes".
  std::variant<int64_t*, double*, bool*> value;
  const char* unit;
  std::string meaning;
  double least;  // Inclusive, as is `most`.
  double most;
};

// The keys, bound to the fields of `platform`. A platform file gives them all, and `name`.
std::vector<PlatformKey> PlatformKeys(Platform& platform);

// Throws InputError, naming the keys, where values that are each in range do not fit together.
void CheckConsistency(const Platform& platform);

}  // namespace aicsim::models
