#pragma once

#include "lib/math/tanh.h"
