#pragma once

#include "lib/math/sincos.h"
