aicsim_add_test(highlevel_test ARCH 2201 CORE vector LIBRARIES aicsim_ub_bench Eigen3::Eigen)
