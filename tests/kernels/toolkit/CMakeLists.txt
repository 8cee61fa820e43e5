aicsim_add_test(toolkit_test ARCH 2201 CORE vector LIBRARIES GTest::gmock)
