#pragma once

#include "lib/math/round.h"
