#pragma once

#include "lib/math/atan.h"
