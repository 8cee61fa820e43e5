#pragma once

#include "lib/math/acos.h"
