"""The vendor's name for aicsim.asctile.

`asc` and `asc.experimental` have no __init__.py here, and this is a module where the vendor has a
package. So the two share no file, and where both are installed, Python finds the vendor's.
"""

import sys

from aicsim import asctile

# Kernels call it as asc.sync_all.
if sys.modules["asc"].__file__ is None:
    vars(sys.modules["asc"])["sync_all"] = asctile.sync_all
sys.modules[__name__] = asctile
