#pragma once

#include "kernels/api/highlevel/reduce.h"
