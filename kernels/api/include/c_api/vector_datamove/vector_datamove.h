#pragma once

#include "kernels/api/c_api/vector_transfer.h"
