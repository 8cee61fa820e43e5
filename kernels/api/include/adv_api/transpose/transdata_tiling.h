#pragma once

#include "lib/transpose/transdata_tiling.h"
