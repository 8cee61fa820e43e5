#pragma once

#include "lib/select/selectwithbytesmask.h"
