#pragma once

#include "kernels/api/highlevel/softmax.h"
