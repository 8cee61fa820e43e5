aicsim_add_test(explain_tests ARCH 2201 CORE vector)
