#pragma once

#include "kernels/highlevel/softmax.h"
