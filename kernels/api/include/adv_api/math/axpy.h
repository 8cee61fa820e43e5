#pragma once

#include "lib/math/axpy.h"
