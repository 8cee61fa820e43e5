#pragma once

#include "lib/math/logical_xor.h"
