// Every key of a platform file, declared once with its type, unit, range and meaning.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "models/platform/platform.h"

namespace aicsim::models {

struct PlatformKey {
  std::string name;  // Dotted, as in "ub.bytes".
  std::variant<int64_t*, double*, bool*> value;
  const char* unit;
  std::string meaning;
  double least;  // Inclusive, as is `most`.
  double most;
};

// The keys, bound to the fields of `platform`. The bases in configs/ give them all.
// A key that leaves this list goes to retired_keys.cpp.
std::vector<PlatformKey> PlatformKeys(Platform& platform);

// Throws InputError for a number that names no architecture.
void CheckArchitecture(int64_t architecture);

// Throws InputError, naming the keys, where values that are each in range do not fit together.
void CheckConsistency(const Platform& platform);

}  // namespace aicsim::models
