#pragma once

#include "lib/math/logical_ands.h"
