#pragma once

#include "lib/activation/softmaxflash.h"
