#pragma once

#include "lib/activation/simplesoftmax.h"
