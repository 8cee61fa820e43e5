# find_package(aicsim) gives aicsim::aicsim, aicsim::cc, aicsim_add_executable and aicsim_add_kernels.
include(${CMAKE_CURRENT_LIST_DIR}/aicsim-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/aicsim-functions.cmake)
