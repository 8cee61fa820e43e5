# Answers find_package(ASC), so that a project written for the vendor's toolkit builds unchanged:
# the other files here teach CMake the language ASC, with aicsim's driver as its compiler.
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
cmake_path(SET AICSIM_CC NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../../bin/aicsim-cc)
