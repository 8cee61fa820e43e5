#pragma once

#include "lib/math/atanh.h"
