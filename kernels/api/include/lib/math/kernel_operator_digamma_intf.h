#pragma once

#include "lib/math/digamma.h"
