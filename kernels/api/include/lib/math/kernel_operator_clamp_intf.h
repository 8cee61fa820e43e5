#pragma once

#include "lib/math/clamp.h"
