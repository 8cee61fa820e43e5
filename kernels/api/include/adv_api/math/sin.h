#pragma once

#include "lib/math/sin.h"
