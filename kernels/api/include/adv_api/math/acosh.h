#pragma once

#include "lib/math/acosh.h"
