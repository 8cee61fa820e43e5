#pragma once

#include "kernels/highlevel/quantization.h"
