#pragma once

#include "kernels/api/highlevel/logic.h"
