#pragma once

#include "lib/math/sign.h"
