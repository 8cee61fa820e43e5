// aicsim._native.Operator.
#pragma once

#include <pybind11/pybind11.h>

#include "sim/runtime/session.h"

namespace aicsim::python {

// `session_of` unwraps an aicsim._native.Session.
void DefineOperator(pybind11::module_& module, sim::Session& (*session_of)(pybind11::handle));

}  // namespace aicsim::python
