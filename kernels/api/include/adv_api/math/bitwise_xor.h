#pragma once

#include "lib/math/bitwise_xor.h"
