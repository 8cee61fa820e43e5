#pragma once

#include "kernels/highlevel/normalization.h"
