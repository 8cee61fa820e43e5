#pragma once

#include "lib/activation/swish.h"
