// Programs include this without using it: compiling operators at run time is not supported.
#pragma once

#include "acl/acl_base.h"
