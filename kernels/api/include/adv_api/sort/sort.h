#pragma once

#include "lib/sort/sort.h"
