#pragma once

#include "error_manager/error_manager.h"
