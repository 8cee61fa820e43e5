"""The asctile language: tile kernels in Python. Also importable as asc.experimental.asctile."""

from aicsim.asctile import control as _control
from aicsim.asctile.autotuner import autotune
from aicsim.asctile.control import (
    block_idx,
    block_num,
    cv_strategy,
    device_assert,
    device_print,
    range,
    static_assert,
    static_print,
    static_range,
    sub_block_idx,
    sub_block_num,
    sync_all,
)
from aicsim.asctile.creation import (
    buffer,
    cast,
    empty,
    empty_like,
    full,
    full_like,
    zeros,
    zeros_like,
)
from aicsim.asctile.cube import matmul, matmul_acc, zeros_acc
from aicsim.asctile.dtypes import (
    ConstExpr,
    DataType,
    DistribMode,
    RoundMode,
    TensorLocation,
    bfloat16,
    bool_,
    float8_e4m3fn,
    float8_e5m2,
    float8_e8m0fnuz,
    float16,
    float32,
    float64,
    float_,
    int8,
    int16,
    int32,
    int64,
    int_,
    uint8,
    uint16,
    uint32,
    uint64,
)
from aicsim.asctile.elementwise import (
    abs,
    add,
    bitwise_and,
    bitwise_not,
    bitwise_or,
    bitwise_xor,
    ceil,
    cos,
    cosh,
    div,
    equal,
    erf,
    exp,
    exp2,
    floor,
    greater,
    greater_equal,
    left_shift,
    less,
    less_equal,
    log,
    log2,
    maximum,
    minimum,
    mul,
    negative,
    not_equal,
    pow,
    relu,
    right_shift,
    rsqrt,
    sin,
    sinh,
    sqrt,
    sub,
    tan,
    tanh,
    where,
)
from aicsim.asctile.kernel import jit
from aicsim.asctile.options import Backend, CompileOptions, KernelType, Platform, set_platform
from aicsim.asctile.reductions import (
    layer_norm,
    reduce_max,
    reduce_min,
    reduce_prod,
    reduce_sum,
    rms_norm,
    softmax,
)
from aicsim.asctile.scalars import GlobalAddress, ceildiv
from aicsim.asctile.shapes import (
    broadcast_shapes,
    broadcast_tensors,
    broadcast_to,
    concat,
    expand_dims,
    ravel,
    reshape,
    squeeze,
    transpose,
)
from aicsim.asctile.tensors import GlobalTensor, LocalTensor, global_tensor
from aicsim.asctile.transfers import (
    atomic_add,
    atomic_max,
    atomic_min,
    copy,
    copy_in,
    copy_out,
    gather,
    scatter,
)

mask, reindex = map(_control.unsupported, ("mask", "reindex"))
inline, inline_vf = map(_control.unsupported, ("inline", "inline_vf"))
to_asc, from_asc = map(_control.unsupported, ("to_asc", "from_asc"))

__all__ = [
    "Backend", "CompileOptions", "ConstExpr", "DataType", "DistribMode", "GlobalAddress",
    "GlobalTensor", "KernelType", "LocalTensor", "Platform", "RoundMode", "TensorLocation", "abs",
    "add", "atomic_add", "atomic_max", "atomic_min", "autotune", "bfloat16", "bitwise_and",
    "bitwise_not", "bitwise_or", "bitwise_xor", "block_idx", "block_num", "bool_",
    "broadcast_shapes", "broadcast_tensors", "broadcast_to", "buffer", "cast", "ceil", "ceildiv",
    "concat", "copy", "copy_in", "copy_out", "cos", "cosh", "cv_strategy", "device_assert",
    "device_print", "div", "empty", "empty_like", "equal", "erf", "exp", "exp2", "expand_dims",
    "float16", "float32", "float64", "float8_e4m3fn", "float8_e5m2", "float8_e8m0fnuz", "float_",
    "floor", "from_asc", "full", "full_like", "gather", "global_tensor", "greater", "greater_equal",
    "inline", "inline_vf", "int16", "int32", "int64", "int8", "int_", "jit", "layer_norm",
    "left_shift", "less", "less_equal", "log", "log2", "mask", "matmul", "matmul_acc", "maximum",
    "minimum", "mul", "negative", "not_equal", "pow", "range", "ravel", "reduce_max", "reduce_min",
    "reduce_prod", "reduce_sum", "reindex", "relu", "reshape", "right_shift", "rms_norm", "rsqrt",
    "scatter", "set_platform", "sin", "sinh", "softmax", "sqrt", "squeeze", "static_assert",
    "static_print", "static_range", "sub", "sub_block_idx", "sub_block_num", "sync_all", "tan",
    "tanh", "to_asc", "transpose", "uint16", "uint32", "uint64", "uint8", "where", "zeros",
    "zeros_acc", "zeros_like",
]  # fmt: skip
