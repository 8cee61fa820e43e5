set(CMAKE_ASC_COMPILER ${AICSIM_CC})
set(CMAKE_ASC_COMPILER_ENV_VAR ASC)
include(CMakeFindBinUtils)
configure_file(${CMAKE_CURRENT_LIST_DIR}/CMakeASCCompiler.cmake.in
               ${CMAKE_PLATFORM_INFO_DIR}/CMakeASCCompiler.cmake @ONLY)
