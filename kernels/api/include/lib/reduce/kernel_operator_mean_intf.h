#pragma once

#include "lib/reduce/mean.h"
