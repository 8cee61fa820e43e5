#pragma once

#include "lib/math/fmod.h"
