# Answers include(ascendc.cmake), the vendor's KernelLaunch style.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
cmake_policy(VERSION 3.20)

if(NOT SOC_VERSION)
  message(FATAL_ERROR "SOC_VERSION is not set; pass one such as -DSOC_VERSION=Ascend910B1")
endif()
aicsim_check_chip(${SOC_VERSION})

add_library(host_intf_pub INTERFACE)
target_link_libraries(host_intf_pub INTERFACE aicsim::toolkit)
target_compile_options(host_intf_pub INTERFACE -fPIC)

# Each kernel of the sources gets a function and a header named aclrtlaunch_<kernel>.
function(ascendc_library target type)
  if(NOT ARGN)
    message(FATAL_ERROR "ascendc_library(${target}) has no sources")
  endif()
  aicsim_add_kernel_library(${target} ${type})
  set(headers ${CMAKE_BINARY_DIR}/include/${target})
  set(objects ${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels)
  file(MAKE_DIRECTORY ${headers} ${objects})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${headers}>)
  install(DIRECTORY ${headers} DESTINATION include FILES_MATCHING PATTERN *.h)
  set_target_properties(${target} PROPERTIES AICSIM_KERNEL_LAUNCH ON LINKER_LANGUAGE CXX
    ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
  if(RUN_MODE STREQUAL "cpu")
    include(${AICSIM_TOOLKIT}/cmake/cpu_debug.cmake)
    target_link_libraries(${target} PUBLIC tikicpulib::${SOC_VERSION})
  endif()

  set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,INCLUDE,.>")
  set(options "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},AICSIM_KERNEL_OPTIONS>>")
  # A definition keeps its -D if that is inside a generator expression.
  set(definitions "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,INCLUDE,.>")
  set(names "$<FILTER:${definitions},EXCLUDE,^-D>")
  set(sources)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources ${source})
  endforeach()
  list(REMOVE_DUPLICATES sources)
  list(FILTER sources EXCLUDE REGEX "\\.(h|hh|hpp)$")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    string(SHA1 unique "${source}")
    string(SUBSTRING ${unique} 0 8 unique)
    set(stem ${headers}/${name}.${unique})
    set(object ${objects}/${name}.${unique}.o)
    add_custom_command(OUTPUT ${object} BYPRODUCTS ${stem}.h
      COMMAND ${AICSIM_CC} --npu-soc=${SOC_VERSION} --launch-functions=${stem}
              "$<$<CONFIG:Debug,RelWithDebInfo>:-g>"
              "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
              "$<$<BOOL:${names}>:-D$<JOIN:${names},;-D>>" "$<FILTER:${definitions},INCLUDE,^-D>"
              "$<FILTER:${options},INCLUDE,.>" -MD -MF ${object}.d -x asc -c ${source} -o ${object}
      DEPENDS ${source} ${AICSIM_CC}
      DEPFILE ${object}.d
      COMMENT "Building Ascend C object ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE ${object})
  endforeach()
endfunction()
