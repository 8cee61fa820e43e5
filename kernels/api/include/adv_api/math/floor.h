#pragma once

#include "lib/math/floor.h"
