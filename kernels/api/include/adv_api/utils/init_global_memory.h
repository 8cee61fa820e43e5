#pragma once

#include "lib/utils/init_global_memory.h"
