#pragma once

#include "lib/math/asinh.h"
