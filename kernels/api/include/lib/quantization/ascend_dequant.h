#pragma once

#include "kernels/api/highlevel/quantization.h"
