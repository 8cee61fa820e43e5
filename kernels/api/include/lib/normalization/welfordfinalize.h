#pragma once

#include "kernels/api/highlevel/welford.h"
