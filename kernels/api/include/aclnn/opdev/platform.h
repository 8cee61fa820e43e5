// Tilings include this for what it brings. The queries of the hand-written aclnn layer are not
// here.
#pragma once

#include "graph/ascend_string.h"
#include "platform/platform_info.h"
#include "platform/soc_spec.h"
