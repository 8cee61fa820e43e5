#pragma once

#include "lib/normalization/layernormgrad.h"
