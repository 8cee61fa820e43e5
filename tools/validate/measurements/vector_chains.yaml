# Chains of long vector instructions on the 950.
format: 1
cases:
  cs_softmax_0:
    family: tiled_softmax
    platform: Ascend950PR_9589
    condition: cold
    source: hicann/cann-samples:Samples/2_Performance/softmax_regbase_story/README.md@a934ed961db3
    params: {blocks: 32}
    measured: {task_us: 10.637, aiv_time_us: 9.136, aiv_vec_us: 3.286, aiv_mte2_us: 2.93,
               aiv_mte3_us: 1.091, aiv_scalar_us: 2.138}
    fitted: true
    note: The program's only launch, under msprof; the mean of three runs.
  cs_rmsnormquant_0:
    family: rms_norm_quant
    platform: Ascend950PR_9589
    condition: cold
    source: hicann/cann-samples:Samples/2_Performance/rms_norm_quant_story/README.md@a934ed961db3
    params: {shape: [4096, 8192], blocks: 1, reload_gamma: true}
    measured: {task_us: 7693.0}
    fitted: true
    note: The program's only launch. That the profiler did not warm it up is assumed.
  cs_rmsnormquant_2:
    like: cs_rmsnormquant_0
    params: {blocks: 64, reload_gamma: false}
    measured: {task_us: 113.6}
    fitted: true
    note: The program's only launch. That the profiler did not warm it up is assumed.
  cs_gelu_without_vf:
    family: queued_gelu
    platform: Ascend950PR_9589
    condition: repeated
    source: hicann/cann-samples:Samples/1_Features/hardware_features/vector_function/README.md@a934ed961db3
    params: {elements: 409600, tile: 8192, blocks: 1}
    measured: {task_us: 69.2, aiv_time_us: 67.8, aiv_vec_us: 67.4}
    fitted: true
    note: One of five launches, back to back. That it is not the first is assumed.
