#pragma once

#include "kernels/api/simt/cpp_api.h"
