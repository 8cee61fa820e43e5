#pragma once

#include "lib/reduce/sum.h"
