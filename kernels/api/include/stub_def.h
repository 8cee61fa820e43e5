#pragma once

#include <kernel_basic_intf.h>
