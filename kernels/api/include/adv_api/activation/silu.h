#pragma once

#include "lib/activation/silu.h"
