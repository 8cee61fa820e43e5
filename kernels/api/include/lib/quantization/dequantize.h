#pragma once

#include "kernels/api/highlevel/scaling.h"
