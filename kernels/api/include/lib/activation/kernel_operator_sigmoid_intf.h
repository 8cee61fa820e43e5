#pragma once

#include "lib/activation/sigmoid.h"
