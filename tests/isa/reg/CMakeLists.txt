aicsim_add_test(register_isa_test LIBRARIES hwy::hwy)
