aicsim_add_test(transfer_api_test ARCH 2201 CORE vector SOURCES data_copy_test.cpp)
aicsim_add_test(transfer_api_3510_test ARCH 3510 CORE vector SOURCES data_copy_3510_test.cpp)
