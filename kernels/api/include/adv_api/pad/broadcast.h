#pragma once

#include "lib/pad/broadcast.h"
