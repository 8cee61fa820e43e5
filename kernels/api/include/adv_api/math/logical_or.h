#pragma once

#include "lib/math/logical_or.h"
