#pragma once

#include "lib/normalization/normalize.h"
