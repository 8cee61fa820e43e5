#pragma once

#include "lib/math/cos.h"
