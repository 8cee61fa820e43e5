#pragma once

#include "kernels/api/c_api/atomic.h"
