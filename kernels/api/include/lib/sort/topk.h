#pragma once

#include "kernels/api/highlevel/top_k.h"
