// CPU-debug builds include this to get <<<>>>, which the compile driver always provides.
#pragma once

#include "acl/acl.h"
#include "tikicpulib.h"
