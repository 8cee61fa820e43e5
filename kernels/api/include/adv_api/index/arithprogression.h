#pragma once

#include "lib/index/arithprogression.h"
