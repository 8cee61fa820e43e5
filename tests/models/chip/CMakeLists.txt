aicsim_add_test(chip_test LIBRARIES GTest::gmock)
