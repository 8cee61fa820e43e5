#pragma once

#include "lib/math/exp.h"
