#pragma once

#include "lib/math/lgamma.h"
