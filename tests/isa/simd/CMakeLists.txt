aicsim_add_test(simd_test LIBRARIES hwy::hwy)
