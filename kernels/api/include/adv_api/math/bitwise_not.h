#pragma once

#include "lib/math/bitwise_not.h"
