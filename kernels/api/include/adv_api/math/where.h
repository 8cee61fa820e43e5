#pragma once

#include "lib/math/where.h"
