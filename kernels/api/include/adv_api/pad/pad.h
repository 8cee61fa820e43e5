#pragma once

#include "lib/pad/pad.h"
