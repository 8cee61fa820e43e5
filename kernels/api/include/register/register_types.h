// Marks on the declarations of a library's interface. Host code exports everything anyway.
#pragma once

#define FMK_FUNC_HOST_VISIBILITY
#define FMK_FUNC_DEV_VISIBILITY
