aicsim_add_test(highlevel_3510_test ARCH 3510 CORE vector LIBRARIES aicsim_ub_bench)
