#pragma once

#include "kernels/api/c_api/sync.h"
