#pragma once

#include "lib/math/logical_ors.h"
