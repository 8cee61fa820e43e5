# `cmake --install` and CPack. Every part finds the others relative to itself, so a prefix can move.
include(CMakePackageConfigHelpers)

target_compile_features(aicsim INTERFACE cxx_std_20)
foreach(folder include/aicsim include/aicsim/kernels/api/include include/aicsim/sim/include)
  target_include_directories(aicsim INTERFACE $<INSTALL_INTERFACE:${folder}>)
endforeach()
add_subdirectory(toolkit)
if(NOT PROJECT_IS_TOP_LEVEL)
  # A project that fetches aicsim builds only the parts that it uses.
  set_property(DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTY EXCLUDE_FROM_ALL TRUE)
  # Unoptimised, the simulator is too slow to use.
  target_compile_options(aicsim PRIVATE $<$<CONFIG:>:-O2>)
  return()
endif()

set_target_properties(aicsim-cc PROPERTIES EXPORT_NAME cc)
set_target_properties(aicsim_builtin aicsim_cli PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
install(TARGETS aicsim aicsim-cc EXPORT aicsim RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(TARGETS aicsim_builtin aicsim_cli aicsim_file_hook RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
# Reports quote the built-in kernels' sources.
foreach(folder isa models sim kernels)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} DESTINATION include/aicsim
          FILES_MATCHING PATTERN *.h PATTERN *.asc)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/configs DESTINATION share/aicsim)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/aicsim)

write_basic_package_version_file(aicsim-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT aicsim FILE aicsim-targets.cmake NAMESPACE aicsim:: DESTINATION lib/cmake/aicsim)
install(FILES aicsim-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/aicsim-config-version.cmake
              ${PROJECT_SOURCE_DIR}/tools/driver/aicsim-functions.cmake
        DESTINATION lib/cmake/aicsim)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/ASC ${PROJECT_BINARY_DIR}/lib/cmake/ASC SYMBOLIC)
install(DIRECTORY ASC DESTINATION lib/cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Cycle-approximate simulator of Ascend AI Cores")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs Ascend C kernels with no card or vendor toolkit, and reports numerics, time and hazards.")
set(CPACK_PACKAGE_CONTACT "The aicsim project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The driver runs these to link.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-19, lld-19")
include(CPack)
