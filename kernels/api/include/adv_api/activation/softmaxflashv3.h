#pragma once

#include "lib/activation/softmaxflashv3.h"
