// The bfloat16 of an operator's host code.
#pragma once

#include "opdev/bfloat16.h"

namespace Ops::Base {
using ::op::bfloat16;
}
