#pragma once

#include "kernels/api/highlevel/radix_sort.h"
