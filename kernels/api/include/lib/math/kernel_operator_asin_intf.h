#pragma once

#include "lib/math/asin.h"
