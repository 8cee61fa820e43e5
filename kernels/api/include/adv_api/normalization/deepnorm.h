#pragma once

#include "lib/normalization/deepnorm.h"
