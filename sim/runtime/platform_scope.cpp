#include "sim/runtime/platform_scope.h"

#include <utility>

namespace aicsim::sim {
namespace {

thread_local const models::Platform* current = nullptr;

}  // namespace

PlatformScope::PlatformScope(const models::Platform& platform)
    : outer_(std::exchange(current, &platform)) {}

PlatformScope::~PlatformScope() { current = outer_; }

const models::Platform* PlatformScope::Current() { return current; }

}  // namespace aicsim::sim
