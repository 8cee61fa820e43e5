add_library(aicsim_ub_bench STATIC ub_bench.cpp)
target_link_libraries(aicsim_ub_bench PUBLIC aicsim_test_support)

aicsim_add_test(vector_api_test ARCH 2201 CORE vector LIBRARIES aicsim_ub_bench)
