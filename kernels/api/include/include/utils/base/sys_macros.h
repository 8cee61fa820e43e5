#pragma once

#include "utils/base/sys_macros.h"
