#pragma once

#include "lib/math/rint.h"
