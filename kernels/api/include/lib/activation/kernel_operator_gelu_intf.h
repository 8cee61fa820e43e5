#pragma once

#include "lib/activation/gelu.h"
