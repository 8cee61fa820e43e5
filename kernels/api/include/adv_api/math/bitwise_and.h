#pragma once

#include "lib/math/bitwise_and.h"
