// Starts and ends the use of aclnn functions.
#pragma once

#include "aclnn/acl_meta.h"

extern "C" {

aclnnStatus aclnnInit(const char* configPath);
aclnnStatus aclnnFinalize();
}
