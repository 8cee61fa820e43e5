#pragma once

#include "lib/transpose/transdata.h"
