#pragma once

#include "utils/base/sys_constants.h"
