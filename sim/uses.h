// What an entry point of the library asks of a core. The driver infers a kernel's type from the
// entry points that it reaches.
#pragma once

// `unit` is `vector` or `cube` for work that only that core has, `move` for a copy or a store that
// either may have, and `signal` for a cross-core flag. On a namespace it holds for the functions
// there that are out of line, as what is inline only prepares their arguments.
#ifdef __clang__
#define AICSIM_USES(unit) __attribute__((annotate("aicsim.uses." #unit)))
#else
#define AICSIM_USES(unit)
#endif
