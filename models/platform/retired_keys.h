// Platform keys of earlier releases, which stored files and scripts still name.
#pragma once

#include <span>
#include <string_view>

namespace aicsim::models {

struct RetiredKey {
  std::string_view name;
  std::string_view successor = {};  // Takes the value as it is. It may be retired in its turn.
  std::string_view reason = {};     // Without a successor: why the value has no effect now.
};

std::span<const RetiredKey> RetiredKeys();

// Follows the successors of `name`. The result is a key of today or a mistake, with no reason; or
// a key that ended without a successor, with its reason.
RetiredKey LastSuccessor(std::string_view name);

}  // namespace aicsim::models
