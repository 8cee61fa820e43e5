#pragma once

#include "kernels/api/simt/atomics.h"
