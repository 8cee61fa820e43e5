#pragma once

#include "lib/math/trunc.h"
