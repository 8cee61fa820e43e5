# Builds Ascend C sources with aicsim's driver. Needs the targets aicsim::cc and aicsim::aicsim.

# aicsim_add_kernels(<target> SOURCES <file>... [ARCHS <2201|3510>...] [OPTIONS <flag>...])
# Adds one object per source to a target of the calling folder. The object holds the source's host
# code once and its kernels for each architecture; the default is 2201.
function(aicsim_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;ARCHS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "${target}: expected SOURCES <file>... [ARCHS <arch>...] [OPTIONS <flag>...]")
  endif()
  if(NOT arg_ARCHS)
    set(arg_ARCHS 2201)
  endif()
  list(TRANSFORM arg_ARCHS PREPEND --npu-arch=dav-)
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME name)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
    string(SHA1 unique "${relative}")
    string(SUBSTRING ${unique} 0 8 unique)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels/${name}.${unique}.o)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels)
    # aicsim's own kernels name their files from the root of the tree, so that their objects are
    # the same wherever it is checked out.
    set(prefix_map)
    if(aicsim_SOURCE_DIR)
      set(own_kernels ${aicsim_SOURCE_DIR}/kernels)
      cmake_path(IS_PREFIX own_kernels ${source} is_own)
      if(is_own)
        set(prefix_map -ffile-prefix-map=${aicsim_SOURCE_DIR}=.)
      endif()
    endif()
    add_custom_command(OUTPUT ${object}
      COMMAND aicsim::cc ${arg_ARCHS} ${prefix_map} "$<$<CONFIG:Debug,RelWithDebInfo>:-g>"
              "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
              "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
              ${arg_OPTIONS} -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source} aicsim::cc
      DEPFILE ${object}.d
      COMMENT "Building Ascend C object ${relative}"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE ${object})
  endforeach()
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PRIVATE aicsim::aicsim)
endfunction()

# aicsim_add_executable(<name> SOURCES <file>... [ARCHS <2201|3510>...] [OPTIONS <flag>...])
function(aicsim_add_executable name)
  add_executable(${name})
  aicsim_add_kernels(${name} ${ARGN})
endfunction()
