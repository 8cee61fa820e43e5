"""The built-in kernels."""

import inspect
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aicsim.arrays import ELEMENT_TYPES, HostArray, bytes_at, dense, is_array, widen_bfloat16
from aicsim.errors import WrongResult
from aicsim.result import Result
from aicsim.session import Session, assignments

_SESSION_OPTIONS = list(inspect.signature(Session).parameters)


def run(kernel: str, /, *, check: bool = True, **keys: Any) -> Result:
    """Runs a built-in kernel in a session of its own.

    `keys` are the kernel's, with arrays for its inputs, and the options of Session. The folder
    option is spelled `out_dir`, because `out` is a key of matmul.
    """
    options = {name: keys.pop(name) for name in _SESSION_OPTIONS if name in keys and name != "out"}
    if "out_dir" in keys:
        options["out"] = keys.pop("out_dir")
    arrays = {key: HostArray.of(key, dense(v)) for key, v in keys.items() if is_array(v)}
    inputs = {
        key: (array.element_type, array.shape, False, array.address)
        for key, array in arrays.items()
    }
    plain = assignments({key: value for key, value in keys.items() if key not in arrays})
    with Session(**options) as session:
        outputs = session.native.run_builtin(kernel, plain, inputs, check)
        for name, (element, shape, _, address) in outputs.items():
            session.outputs[name] = _download(element, shape, address)
        session.raise_findings()
        if (detail := session.native.failed_check()) is not None:
            raise WrongResult(detail)
    return session.result


def _download(element: str, shape: list[int], address: int) -> NDArray[Any]:
    if element == "bf16":
        return widen_bfloat16(_download("u16", shape, address))
    dtype = np.dtype(next(name for name, short in ELEMENT_TYPES.items() if short == element))
    return bytes_at(address, int(np.prod(shape)) * dtype.itemsize).view(dtype).reshape(shape).copy()
