// The body of each aclrtlaunch_<kernel> function that the driver writes.
#pragma once

#include <cstdint>
#include <type_traits>

#include "sim/program/launch.h"

namespace aicsim::program {

// As Submit, for the host code that `caller` returns to. Returns the ACL code.
uint32_t SubmitFor(const void* caller);
// In place of Submit: launches nothing, and returns whether a kernel was called since Configure.
bool Withdraw();

// The host gives every pointer without its type, and a structure by its address.
template <class Parameter, class Given>
Parameter FromHost(Given given) {
  using Value = std::remove_reference_t<Parameter>;
  if constexpr (std::is_pointer_v<Given> && !std::is_pointer_v<Parameter>) {
    return *static_cast<Value*>(const_cast<void*>(given));
  } else {
    return static_cast<Parameter>(given);
  }
}

template <class... Parameters, class... Given>
[[gnu::nodebug]] uint32_t LaunchFor(const void* caller, void (*kernel)(Parameters...),
                                    uint32_t blocks, void* stream, Given... given) {
  Configure(blocks, {}, stream);
  kernel(FromHost<Parameters>(given)...);
  return SubmitFor(caller);
}

}  // namespace aicsim::program
