#pragma once

#include "kernels/api/highlevel/philox.h"
