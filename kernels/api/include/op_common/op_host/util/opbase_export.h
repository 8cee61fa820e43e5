#pragma once

#define OPBASE_API __attribute__((visibility("default")))
