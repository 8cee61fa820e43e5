aicsim_add_test(vector_isa_test LIBRARIES hwy::hwy)
