#pragma once

#include "lib/activation/swiglu.h"
