#pragma once

#include "simt_api/cpp/kernel_simt_intf.h"
