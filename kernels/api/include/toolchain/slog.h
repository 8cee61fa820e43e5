#pragma once

#include "base/alog_pub.h"
#include "base/dlog_pub.h"
