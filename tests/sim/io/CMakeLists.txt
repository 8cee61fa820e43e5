aicsim_add_test(session_test LIBRARIES GTest::gmock)
