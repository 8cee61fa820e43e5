aicsim_add_test(narrow_floats_test ARCH 3510 CORE cube LIBRARIES aicsim_test_matrix)
