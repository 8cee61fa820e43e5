# The packages aicsim, asc.experimental.asctile and pytest_aicsim: in build/python, and in the wheel.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

Python_add_library(aicsim_python MODULE WITH_SOABI native/module.cpp native/operators.cpp)
target_link_libraries(aicsim_python PRIVATE aicsim_builtin aicsim_operators pybind11::headers)
# It only converts arguments, and takes twice as long to compile with optimisation.
target_compile_options(aicsim_python PRIVATE -O0 -fvisibility=hidden)
add_dependencies(aicsim_python aicsim_cli)
set_target_properties(aicsim_python PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/aicsim
  INSTALL_RPATH $ORIGIN/_prefix/lib)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/aicsim)
file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} asc aicsim/* pytest_aicsim)
list(FILTER parts EXCLUDE REGEX __pycache__)
foreach(part ${parts})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${part} ${PROJECT_BINARY_DIR}/python/${part} SYMBOLIC)
endforeach()

# A wheel holds the whole installed prefix, as aicsim/_prefix.
if(SKBUILD)
  install(TARGETS aicsim_python DESTINATION ${SKBUILD_PLATLIB_DIR}/aicsim)
endif()
