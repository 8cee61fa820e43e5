#pragma once

#include "lib/math/cumsum.h"
