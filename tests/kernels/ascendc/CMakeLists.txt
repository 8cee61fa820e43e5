aicsim_add_test(ascendc_test ARCH 2201 CORE vector LIBRARIES GTest::gmock)
# Assertions are under test.
target_compile_options(ascendc_test PRIVATE -UNDEBUG)

aicsim_add_pytest(api_page_test)
