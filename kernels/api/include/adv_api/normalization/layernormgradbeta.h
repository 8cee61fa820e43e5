#pragma once

#include "lib/normalization/layernormgradbeta.h"
