#pragma once

#include "kernels/api/highlevel/filter.h"
