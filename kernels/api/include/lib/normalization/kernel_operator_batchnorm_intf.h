#pragma once

#include "lib/normalization/batchnorm.h"
