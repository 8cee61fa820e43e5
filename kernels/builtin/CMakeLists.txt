# Shared, so that each built-in's Registration runs in every program that links it.
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS *.asc)
add_library(aicsim_builtin SHARED ${host_sources})
target_link_libraries(aicsim_builtin PUBLIC aicsim PRIVATE Eigen3::Eigen fmt::fmt TBB::tbb)
aicsim_add_kernels(aicsim_builtin SOURCES ${kernel_sources} ARCHS 2201 3510)
