#pragma once

#include "lib/math/logical_not.h"
