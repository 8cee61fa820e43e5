#pragma once

#include "lib/math/ceil.h"
