// Stands in for the vendor's SHMEM library, which TileLang's templates include for every kernel.
// It has none of the transfers between devices, so the driver refuses a use of one by name.
#pragma once

#include "acl/acl.h"
#include "kernel_operator.h"
