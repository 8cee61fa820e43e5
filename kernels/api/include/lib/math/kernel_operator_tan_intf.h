#pragma once

#include "lib/math/tan.h"
