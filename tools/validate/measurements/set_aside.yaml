# Whole kernels that were first timed when the model was finished. Nothing is fitted to them.
# The 2201 card has 20 cube cores at 1650 MHz, and its model is not stated.
format: 1
cases:
  bw_add_b1:
    family: sum_of_four
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    set_aside: true
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/add/reports@2da58fc7182b
    params: {elements: 98304, blocks: 12}
    measured: {task_us: 2.58, aiv_time_us: 1.697, aiv_vec_us: 0.304, aiv_mte2_us: 0.463,
               aiv_mte3_us: 0.199, aiv_scalar_us: 1.033, first_launch_us: 13.78}
  bw_add_b2:
    like: bw_add_b1
    params: {elements: 196608}
    measured: {task_us: 3.08, aiv_time_us: 2.171, aiv_vec_us: 0.588, aiv_mte2_us: 0.905,
               aiv_mte3_us: 0.423, aiv_scalar_us: 1.328, first_launch_us: 19.261}
  bw_add_b4:
    like: bw_add_b1
    params: {elements: 393216, blocks: 16}
    measured: {task_us: 3.68, aiv_time_us: 2.677, aiv_vec_us: 0.87, aiv_mte2_us: 1.398,
               aiv_mte3_us: 0.637, aiv_scalar_us: 1.655, first_launch_us: 17.681}
  bw_add_b8:
    like: bw_add_b1
    params: {elements: 786432, blocks: 20}
    measured: {task_us: 4.74, aiv_time_us: 3.556, aiv_vec_us: 1.38, aiv_mte2_us: 2.208,
               aiv_mte3_us: 0.976, aiv_scalar_us: 2.272, first_launch_us: 14.94}
  bw_add_b16:
    like: bw_add_b1
    params: {elements: 1572864, blocks: 20}
    measured: {task_us: 7.18, aiv_time_us: 5.807, aiv_vec_us: 2.741, aiv_mte2_us: 4.471,
               aiv_mte3_us: 1.974, aiv_scalar_us: 3.827, first_launch_us: 22.541}
  bw_add_b32:
    like: bw_add_b1
    params: {elements: 3145728, blocks: 20}
    measured: {task_us: 11.981, aiv_time_us: 10.346, aiv_vec_us: 5.462, aiv_mte2_us: 9.032,
               aiv_mte3_us: 3.952, aiv_scalar_us: 6.994, first_launch_us: 33.38}
  bw_add_b64:
    like: bw_add_b1
    params: {elements: 6291456, blocks: 20}
    measured: {task_us: 21.491, aiv_time_us: 19.67, aiv_vec_us: 10.917, aiv_mte2_us: 18.332,
               aiv_mte3_us: 7.986, aiv_scalar_us: 13.317, first_launch_us: 54.601}
  bw_div_b1:
    family: divide_rows
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    set_aside: true
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/div/reports@2da58fc7182b
    params: {elements: 786432, blocks: 20}
    measured: {task_us: 12.8, aiv_time_us: 10.837, aiv_vec_us: 4.888, aiv_mte2_us: 1.376,
               aiv_mte3_us: 0.91, aiv_scalar_us: 9.818, first_launch_us: 18.64}
    note: Of three variants of the kernel, this is the one that the program includes.
  bw_div_b2:
    like: bw_div_b1
    params: {elements: 1572864}
    measured: {task_us: 23.421, aiv_time_us: 20.99, aiv_vec_us: 9.76, aiv_mte2_us: 2.729,
               aiv_mte3_us: 1.826, aiv_scalar_us: 19.227, first_launch_us: 28.941}
  bw_div_b4:
    like: bw_div_b1
    params: {elements: 3145728}
    measured: {task_us: 45.661, aiv_time_us: 42.319, aiv_vec_us: 19.509, aiv_mte2_us: 5.459,
               aiv_mte3_us: 3.682, aiv_scalar_us: 39.018, first_launch_us: 50.941}
  bw_div_b8:
    like: bw_div_b1
    params: {elements: 6291456}
    measured: {task_us: 95.602, aiv_time_us: 92.56, aiv_vec_us: 39.06, aiv_mte2_us: 10.922,
               aiv_mte3_us: 7.312, aiv_scalar_us: 86.266}
  bw_div_b16:
    like: bw_div_b1
    params: {elements: 12582912}
    measured: {task_us: 151.253, aiv_time_us: 148.679, aiv_vec_us: 78.056, aiv_mte2_us: 21.856,
               aiv_mte3_us: 14.719, aiv_scalar_us: 136.339}
  bw_div_b32:
    like: bw_div_b1
    params: {elements: 25165824}
    measured: {task_us: 299.626, aiv_time_us: 296.778, aiv_vec_us: 156.105, aiv_mte2_us: 49.265,
               aiv_mte3_us: 29.381, aiv_scalar_us: 271.848}
  bw_div_b64:
    like: bw_div_b1
    params: {elements: 50331648}
    measured: {task_us: 680.891}
  bw_matmul_1core:
    family: one_core_matmul
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    set_aside: true
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/matmul/reports@2da58fc7182b
    params: {mnk: [256, 32, 256]}
    measured: {task_us: 3.54, aic_time_us: 2.991, aic_mac_us: 0.458, aic_mte1_us: 0.673,
               aic_mte2_us: 1.229, aic_fixpipe_us: 1.406, aic_scalar_us: 2.13,
               first_launch_us: 11.04}
  cs_rmsnormquant_0:
    family: rms_norm_quant
    platform: Ascend950PR_9589
    condition: cold
    set_aside: true
    source: hicann/cann-samples:Samples/2_Performance/rms_norm_quant_story/README.md@a934ed961db3
    params: {shape: [4096, 8192], blocks: 1, reload_gamma: true}
    measured: {task_us: 7693.0}
    note: The program's only launch. That the profiler did not warm it up is assumed.
  cs_rmsnormquant_2:
    like: cs_rmsnormquant_0
    params: {blocks: 64, reload_gamma: false}
    measured: {task_us: 113.6}
    note: The program's only launch. That the profiler did not warm it up is assumed.
  cs_gelu_without_vf:
    family: queued_gelu
    platform: Ascend950PR_9589
    condition: repeated
    set_aside: true
    source: hicann/cann-samples:Samples/1_Features/hardware_features/vector_function/README.md@a934ed961db3
    params: {elements: 409600, tile: 8192, blocks: 1}
    measured: {task_us: 69.2, aiv_time_us: 67.8, aiv_vec_us: 67.4}
    note: One of five launches, back to back. That it is not the first is assumed.
