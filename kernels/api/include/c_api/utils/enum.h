#pragma once

#include "kernels/api/c_api/types.h"
