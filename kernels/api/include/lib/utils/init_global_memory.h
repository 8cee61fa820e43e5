#pragma once

#include "kernels/api/highlevel/reshape.h"
