#pragma once

#include "lib/transpose/confusion_transpose.h"
