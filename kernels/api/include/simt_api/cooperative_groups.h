#pragma once

#include "kernels/api/simt/cooperative_groups.h"
#include "simt_api/common_functions.h"
