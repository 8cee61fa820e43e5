#pragma once

#include "lib/math/bitwise_or.h"
