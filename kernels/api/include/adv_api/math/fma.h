#pragma once

#include "lib/math/fma.h"
