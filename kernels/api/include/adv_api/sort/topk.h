#pragma once

#include "lib/sort/topk.h"
