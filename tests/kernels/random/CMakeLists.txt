aicsim_add_test(random_kernels_test ARCH 2201 CORE vector LIBRARIES hwy::hwy
                SOURCES random_kernel.cpp random_kernels_test.cpp)
