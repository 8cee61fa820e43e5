#pragma once

#include "utils/common_types.h"
