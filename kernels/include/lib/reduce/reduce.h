#pragma once

#include "kernels/highlevel/reduce.h"
