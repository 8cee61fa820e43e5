#pragma once

#include "lib/math/hypot.h"
