#pragma once

#include "kernels/highlevel/reshape.h"
