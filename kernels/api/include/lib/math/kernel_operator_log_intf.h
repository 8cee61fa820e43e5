#pragma once

#include "lib/math/log.h"
