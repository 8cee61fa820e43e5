#pragma once

#include "lib/math/philox.h"
