// `clock()` in device code.
#pragma once

extern "C" {
// The C library's, which the host keeps. The driver gives device code the one below.
long clock() noexcept;  // NOLINT(readability-redundant-declaration)
// A thread's cycles since its launch began, or else the system counter.
long aicsim_clock();
}
