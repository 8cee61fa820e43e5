// A config that a function takes as a template argument must not be used whole at run time. If it
// is a static variable of a template, and the call does not depend on that template, clang leaves
// it zero.
#pragma once

namespace aicsim {

template <class Config>
consteval Config ValueOf(const Config& config) {
  return config;
}

}  // namespace aicsim
