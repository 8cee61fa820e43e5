#pragma once

#include "kernels/api/highlevel/normalization.h"
