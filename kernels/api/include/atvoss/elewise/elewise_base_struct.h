#pragma once

#include "op_common/atvoss/elewise/elewise_base_struct.h"
