#pragma once

#include "lib/activation/softmaxflashv2.h"
