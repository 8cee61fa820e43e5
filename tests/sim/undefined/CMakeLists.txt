aicsim_add_test(undefined_test ARCH 2201 CORE vector LIBRARIES GTest::gmock)
