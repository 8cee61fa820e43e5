# Elementwise kernels on queues: the median or mean of 700 launches, back to back.
# The card has 20 cube cores at 1650 MHz, and its model is not stated.
format: 1
cases:
  bw_relu_b1:
    family: relu
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/relu/reports@2da58fc7182b
    params: {elements: 98304, blocks: 12}
    measured: {task_us: 1.94, aiv_time_us: 1.083, aiv_vec_us: 0.075, aiv_mte2_us: 0.186,
               aiv_mte3_us: 0.201, aiv_scalar_us: 0.784, first_launch_us: 9.5}
    fitted: true
  bw_relu_b2:
    like: bw_relu_b1
    params: {elements: 196608}
    measured: {task_us: 2.16, aiv_time_us: 1.289, aiv_vec_us: 0.133, aiv_mte2_us: 0.334,
               aiv_mte3_us: 0.386, aiv_scalar_us: 0.897, first_launch_us: 11.621}
    fitted: true
  bw_relu_b4:
    like: bw_relu_b1
    params: {elements: 393216, blocks: 16}
    measured: {task_us: 2.46, aiv_time_us: 1.516, aiv_vec_us: 0.191, aiv_mte2_us: 0.493,
               aiv_mte3_us: 0.57, aiv_scalar_us: 1.041, first_launch_us: 13.66}
    fitted: true
  bw_relu_b8:
    like: bw_relu_b1
    params: {elements: 786432, blocks: 20}
    measured: {task_us: 2.96, aiv_time_us: 1.868, aiv_vec_us: 0.297, aiv_mte2_us: 0.77,
               aiv_mte3_us: 0.884, aiv_scalar_us: 1.316, first_launch_us: 10.54}
    fitted: true
  bw_relu_b16:
    like: bw_relu_b1
    params: {elements: 1572864, blocks: 20}
    measured: {task_us: 3.96, aiv_time_us: 2.799, aiv_vec_us: 0.577, aiv_mte2_us: 1.657,
               aiv_mte3_us: 1.8, aiv_scalar_us: 1.895, first_launch_us: 10.82}
    fitted: true
  bw_relu_b32:
    like: bw_relu_b1
    params: {elements: 3145728, blocks: 20}
    measured: {task_us: 5.861, aiv_time_us: 4.611, aiv_vec_us: 1.134, aiv_mte2_us: 3.444,
               aiv_mte3_us: 3.61, aiv_scalar_us: 3.02, first_launch_us: 14.281}
    fitted: true
  bw_relu_b64:
    like: bw_relu_b1
    params: {elements: 6291456, blocks: 20}
    measured: {task_us: 9.48, aiv_time_us: 8.249, aiv_vec_us: 2.252, aiv_mte2_us: 7.086,
               aiv_mte3_us: 7.267, aiv_scalar_us: 5.329, first_launch_us: 20.96}
    fitted: true
  bw_not_b1:
    family: logical_not
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/not/reports@2da58fc7182b
    params: {elements: 98304, blocks: 12}
    measured: {task_us: 2.126, first_launch_us: 8.16}
    fitted: true
    note: The first launch is taken to be the longest one.
  bw_not_b2:
    like: bw_not_b1
    params: {elements: 196608}
    measured: {task_us: 2.411, first_launch_us: 9.76}
    fitted: true
  bw_not_b4:
    like: bw_not_b1
    params: {elements: 393216, blocks: 16}
    measured: {task_us: 2.801, first_launch_us: 12.12}
    fitted: true
  bw_not_b8:
    like: bw_not_b1
    params: {elements: 786432, blocks: 20}
    measured: {task_us: 3.484, first_launch_us: 13.94}
    fitted: true
  bw_not_b16:
    like: bw_not_b1
    params: {elements: 1572864, blocks: 20}
    measured: {task_us: 4.77, first_launch_us: 11.36}
    fitted: true
  bw_not_b32:
    like: bw_not_b1
    params: {elements: 3145728, blocks: 20}
    measured: {task_us: 7.313, first_launch_us: 14.16}
    fitted: true
  bw_not_b64:
    like: bw_not_b1
    params: {elements: 6291456, blocks: 20}
    measured: {task_us: 12.353, first_launch_us: 21.22}
    fitted: true
  bw_equal_b1:
    family: equal
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/equal/reports@2da58fc7182b
    params: {elements: 98304, blocks: 12}
    measured: {task_us: 41.966, first_launch_us: 49.98}
    fitted: true
    note: The first launch is taken to be the longest one.
  bw_equal_b2:
    like: bw_equal_b1
    params: {elements: 196608}
    measured: {task_us: 82.096, first_launch_us: 93.0}
    fitted: true
  bw_equal_b4:
    like: bw_equal_b1
    params: {elements: 393216, blocks: 16}
    measured: {task_us: 122.384, first_launch_us: 135.52}
    fitted: true
  bw_equal_b8:
    like: bw_equal_b1
    params: {elements: 786432, blocks: 20}
    measured: {task_us: 202.67}
    fitted: true
  bw_equal_b16:
    like: bw_equal_b1
    params: {elements: 1572864, blocks: 20}
    measured: {task_us: 403.33}
    fitted: true
  bw_equal_b32:
    like: bw_equal_b1
    params: {elements: 3145728, blocks: 20}
    measured: {task_us: 804.726}
    fitted: true
  bw_equal_b64:
    like: bw_equal_b1
    params: {elements: 6291456, blocks: 20}
    measured: {task_us: 1567.363}
    fitted: true
  bw_add_b1:
    family: sum_of_four
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/add/reports@2da58fc7182b
    params: {elements: 98304, blocks: 12}
    measured: {task_us: 2.58, aiv_time_us: 1.697, aiv_vec_us: 0.304, aiv_mte2_us: 0.463,
               aiv_mte3_us: 0.199, aiv_scalar_us: 1.033, first_launch_us: 13.78}
    fitted: true
  bw_add_b2:
    like: bw_add_b1
    params: {elements: 196608}
    measured: {task_us: 3.08, aiv_time_us: 2.171, aiv_vec_us: 0.588, aiv_mte2_us: 0.905,
               aiv_mte3_us: 0.423, aiv_scalar_us: 1.328, first_launch_us: 19.261}
    fitted: true
  bw_add_b4:
    like: bw_add_b1
    params: {elements: 393216, blocks: 16}
    measured: {task_us: 3.68, aiv_time_us: 2.677, aiv_vec_us: 0.87, aiv_mte2_us: 1.398,
               aiv_mte3_us: 0.637, aiv_scalar_us: 1.655, first_launch_us: 17.681}
    fitted: true
  bw_add_b8:
    like: bw_add_b1
    params: {elements: 786432, blocks: 20}
    measured: {task_us: 4.74, aiv_time_us: 3.556, aiv_vec_us: 1.38, aiv_mte2_us: 2.208,
               aiv_mte3_us: 0.976, aiv_scalar_us: 2.272, first_launch_us: 14.94}
    fitted: true
  bw_add_b16:
    like: bw_add_b1
    params: {elements: 1572864, blocks: 20}
    measured: {task_us: 7.18, aiv_time_us: 5.807, aiv_vec_us: 2.741, aiv_mte2_us: 4.471,
               aiv_mte3_us: 1.974, aiv_scalar_us: 3.827, first_launch_us: 22.541}
    fitted: true
  bw_add_b32:
    like: bw_add_b1
    params: {elements: 3145728, blocks: 20}
    measured: {task_us: 11.981, aiv_time_us: 10.346, aiv_vec_us: 5.462, aiv_mte2_us: 9.032,
               aiv_mte3_us: 3.952, aiv_scalar_us: 6.994, first_launch_us: 33.38}
    fitted: true
  bw_add_b64:
    like: bw_add_b1
    params: {elements: 6291456, blocks: 20}
    measured: {task_us: 21.491, aiv_time_us: 19.67, aiv_vec_us: 10.917, aiv_mte2_us: 18.332,
               aiv_mte3_us: 7.986, aiv_scalar_us: 13.317, first_launch_us: 54.601}
    fitted: true
  bw_div_b1:
    family: divide_rows
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/div/reports@2da58fc7182b
    params: {elements: 786432, blocks: 20}
    measured: {task_us: 12.8, aiv_time_us: 10.837, aiv_vec_us: 4.888, aiv_mte2_us: 1.376,
               aiv_mte3_us: 0.91, aiv_scalar_us: 9.818, first_launch_us: 18.64}
    fitted: true
    note: Of three variants of the kernel, this is the one that the program includes.
  bw_div_b2:
    like: bw_div_b1
    params: {elements: 1572864}
    measured: {task_us: 23.421, aiv_time_us: 20.99, aiv_vec_us: 9.76, aiv_mte2_us: 2.729,
               aiv_mte3_us: 1.826, aiv_scalar_us: 19.227, first_launch_us: 28.941}
    fitted: true
  bw_div_b4:
    like: bw_div_b1
    params: {elements: 3145728}
    measured: {task_us: 45.661, aiv_time_us: 42.319, aiv_vec_us: 19.509, aiv_mte2_us: 5.459,
               aiv_mte3_us: 3.682, aiv_scalar_us: 39.018, first_launch_us: 50.941}
    fitted: true
  bw_div_b8:
    like: bw_div_b1
    params: {elements: 6291456}
    measured: {task_us: 95.602, aiv_time_us: 92.56, aiv_vec_us: 39.06, aiv_mte2_us: 10.922,
               aiv_mte3_us: 7.312, aiv_scalar_us: 86.266}
    fitted: true
  bw_div_b16:
    like: bw_div_b1
    params: {elements: 12582912}
    measured: {task_us: 151.253, aiv_time_us: 148.679, aiv_vec_us: 78.056, aiv_mte2_us: 21.856,
               aiv_mte3_us: 14.719, aiv_scalar_us: 136.339}
    fitted: true
  bw_div_b32:
    like: bw_div_b1
    params: {elements: 25165824}
    measured: {task_us: 299.626, aiv_time_us: 296.778, aiv_vec_us: 156.105, aiv_mte2_us: 49.265,
               aiv_mte3_us: 29.381, aiv_scalar_us: 271.848}
    fitted: true
  bw_div_b64:
    like: bw_div_b1
    params: {elements: 50331648}
    measured: {task_us: 680.891}
    fitted: true
