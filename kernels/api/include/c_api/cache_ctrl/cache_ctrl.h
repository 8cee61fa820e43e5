#pragma once

#include "kernels/api/c_api/system.h"
