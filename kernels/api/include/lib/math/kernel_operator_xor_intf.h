#pragma once

#include "lib/math/xor.h"
