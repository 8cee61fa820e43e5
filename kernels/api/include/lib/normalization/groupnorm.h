#pragma once

#include "kernels/api/highlevel/channel_norms.h"
