// The part of the ACL runtime that a host program needs to run kernels.
#pragma once

#include "acl/acl_base.h"
#include "acl/acl_rt.h"

extern "C" {

aclError aclInit(const char* configPath);
aclError aclFinalize();

// The message of the last failed call, once; null if there is none.
const char* aclGetRecentErrMsg();
}
