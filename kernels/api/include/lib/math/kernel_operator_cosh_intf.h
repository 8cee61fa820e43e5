#pragma once

#include "lib/math/cosh.h"
