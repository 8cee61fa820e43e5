// ACL's allocations and copies.
#pragma once

#include <cstddef>

namespace aicsim::sim {
class Runtime;
}

namespace aicsim::host {

// At once, and unchecked. As in the vendor's runtime, the pointers decide the direction.
void Copy(sim::Runtime& runtime, void* target, const void* source, size_t bytes);

}  // namespace aicsim::host
