#pragma once

#include "lib/activation/softmaxgrad.h"
