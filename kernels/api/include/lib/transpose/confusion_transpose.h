#pragma once

#include "kernels/api/highlevel/permute.h"
