# Shared, so that each Family registers itself in every program that links it.
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER host_sources EXCLUDE REGEX "_command\\.cpp$")
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS *.asc)
add_library(aicsim_validate SHARED ${host_sources})
target_link_libraries(aicsim_validate PUBLIC aicsim
                      PRIVATE aicsim_builtin fmt::fmt nlohmann_json::nlohmann_json)
aicsim_add_kernels(aicsim_validate SOURCES ${kernel_sources} ARCHS 2201 3510)

file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/measurements
     ${PROJECT_BINARY_DIR}/share/aicsim/measurements SYMBOLIC)
install(TARGETS aicsim_validate)
install(DIRECTORY measurements DESTINATION share/aicsim)
