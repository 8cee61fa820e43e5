#pragma once

#include "kernels/api/simt/keywords.h"
