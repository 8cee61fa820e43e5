#pragma once

#include "lib/filter/dropout.h"
