aicsim_add_test(host_test LIBRARIES GTest::gmock)
