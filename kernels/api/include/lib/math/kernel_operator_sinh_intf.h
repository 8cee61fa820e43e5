#pragma once

#include "lib/math/sinh.h"
