#pragma once

#include "lib/math/erfc.h"
