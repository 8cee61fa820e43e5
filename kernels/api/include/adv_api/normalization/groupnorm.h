#pragma once

#include "lib/normalization/groupnorm.h"
