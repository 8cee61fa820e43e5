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
