#pragma once

#include "lib/activation/logsoftmax.h"
