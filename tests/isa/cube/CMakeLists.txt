aicsim_add_test(cube_isa_test LIBRARIES hwy::hwy)
