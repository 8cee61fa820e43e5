# Kernels that move one short row at a time: the mean of 700 launches or more, back to back.
# The card has 20 cube cores at 1650 MHz, and its model is not stated.
format: 1
cases:
  bw_expand_b1:
    family: expand
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/expand/reports@2da58fc7182b
    params: {shape: [256, 384], blocks: 20}
    measured: {task_us: 10.815, first_launch_us: 15.04}
    fitted: true
    note: The first launch is taken to be the longest one.
  bw_expand_b2:
    like: bw_expand_b1
    params: {shape: [512, 384]}
    measured: {task_us: 11.138, first_launch_us: 16.32}
    fitted: true
  bw_expand_b4:
    like: bw_expand_b1
    params: {shape: [1024, 384]}
    measured: {task_us: 12.419, first_launch_us: 19.84}
    fitted: true
  bw_expand_b8:
    like: bw_expand_b1
    params: {shape: [2048, 384]}
    measured: {task_us: 22.261, first_launch_us: 27.72}
    fitted: true
  bw_expand_b16:
    like: bw_expand_b1
    params: {shape: [4096, 384]}
    measured: {task_us: 43.576, first_launch_us: 49.66}
    fitted: true
  bw_expand_b32:
    like: bw_expand_b1
    params: {shape: [8192, 384]}
    measured: {task_us: 87.91}
    fitted: true
  bw_expand_b64:
    like: bw_expand_b1
    params: {shape: [16384, 384]}
    measured: {task_us: 171.32}
    fitted: true
  bw_softmax_b1:
    family: row_softmax
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/softmax/reports@2da58fc7182b
    params: {shape: [256, 32], blocks: 20}
    measured: {task_us: 6.92, first_launch_us: 13.98}
    fitted: true
    note: The first launch is taken to be the longest one.
  bw_softmax_b2:
    like: bw_softmax_b1
    params: {shape: [512, 32]}
    measured: {task_us: 11.816, first_launch_us: 19.52}
    fitted: true
  bw_softmax_b4:
    like: bw_softmax_b1
    params: {shape: [1024, 32]}
    measured: {task_us: 21.406, first_launch_us: 29.0}
    fitted: true
  bw_softmax_b8:
    like: bw_softmax_b1
    params: {shape: [2048, 32]}
    measured: {task_us: 40.719, first_launch_us: 48.4}
    fitted: true
  bw_softmax_b16:
    like: bw_softmax_b1
    params: {shape: [4096, 32]}
    measured: {task_us: 79.199, first_launch_us: 89.92}
    fitted: true
  bw_softmax_b32:
    like: bw_softmax_b1
    params: {shape: [8192, 32], blocks: 33}
    measured: {task_us: 96.394, first_launch_us: 108.9}
    fitted: true
  bw_softmax_b64:
    like: bw_softmax_b1
    params: {shape: [16384, 32], blocks: 65}
    measured: {task_us: 193.456}
    fitted: true
  bw_transpose_b1:
    family: scalar_transpose
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/transpose/reports@2da58fc7182b
    params: {batch: 1, shape: [256, 384], tile: [16, 16], blocks: 20}
    measured: {task_us: 98.932}
    fitted: true
    note: The run's tile is not recorded; this is the program's default.
  bw_transpose_b2:
    like: bw_transpose_b1
    params: {batch: 2}
    measured: {task_us: 192.164}
    fitted: true
  bw_transpose_b4:
    like: bw_transpose_b1
    params: {batch: 4}
    measured: {task_us: 377.559}
    fitted: true
  bw_transpose_b8:
    like: bw_transpose_b1
    params: {batch: 8}
    measured: {task_us: 753.239}
    fitted: true
  bw_transpose_b16:
    like: bw_transpose_b1
    params: {batch: 16}
    measured: {task_us: 1502.524}
    fitted: true
  bw_transpose_b32:
    like: bw_transpose_b1
    params: {batch: 32}
    measured: {task_us: 3001.211}
    fitted: true
  bw_transpose_b64:
    like: bw_transpose_b1
    params: {batch: 64}
    measured: {task_us: 5997.156}
    fitted: true
