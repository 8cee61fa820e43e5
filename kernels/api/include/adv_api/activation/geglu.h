#pragma once

#include "lib/activation/geglu.h"
