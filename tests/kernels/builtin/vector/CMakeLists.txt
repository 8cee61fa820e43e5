aicsim_add_test(vector_builtins_test LIBRARIES aicsim_builtin GTest::gmock)
