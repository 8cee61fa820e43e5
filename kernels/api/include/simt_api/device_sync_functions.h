#pragma once

#include "kernels/api/simt/sync.h"
