#pragma once

#include "lib/math/logical_and.h"
