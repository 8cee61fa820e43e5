#pragma once

#include "lib/activation/reglu.h"
