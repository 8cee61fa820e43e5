#pragma once

#include "lib/normalization/welfordfinalize.h"
