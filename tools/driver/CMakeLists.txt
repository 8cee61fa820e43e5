# A program of its own, so that nothing else in aicsim loads LLVM.
find_program(AICSIM_LLVM_CONFIG llvm-config-19 REQUIRED)
execute_process(COMMAND ${AICSIM_LLVM_CONFIG} --bindir --includedir --libdir
                OUTPUT_VARIABLE llvm_folders COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" llvm_folders "${llvm_folders}")
list(POP_FRONT llvm_folders llvm_bin llvm_include llvm_lib)
find_library(AICSIM_LLVM LLVM-19 PATHS ${llvm_lib} NO_DEFAULT_PATH REQUIRED)
find_library(AICSIM_CLANG NAMES clang-cpp libclang-cpp.so.19.1 PATHS ${llvm_lib} NO_DEFAULT_PATH REQUIRED)

# The rewriter stands apart so that a test can link it. The driver's time is spent inside LLVM.
add_library(aicsim_rewriter STATIC rewriter.cpp)
target_include_directories(aicsim_rewriter PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(aicsim_rewriter SYSTEM PUBLIC ${llvm_include})
target_compile_options(aicsim_rewriter PUBLIC -O1)
target_link_libraries(aicsim_rewriter PUBLIC ${AICSIM_CLANG} ${AICSIM_LLVM})

file(GLOB driver_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER driver_sources EXCLUDE REGEX "/rewriter\\.cpp$")
# It shares the log with libaicsim, but not the time that the library takes to load.
add_executable(aicsim-cc ${driver_sources} ${PROJECT_SOURCE_DIR}/sim/io/log.cpp
               ${PROJECT_SOURCE_DIR}/sim/io/user_text.cpp ${PROJECT_SOURCE_DIR}/sim/io/cache_folder.cpp)
add_executable(aicsim::cc ALIAS aicsim-cc)
set_source_files_properties(installation.cpp PROPERTIES COMPILE_DEFINITIONS AICSIM_LLVM_BIN="${llvm_bin}")
target_link_libraries(aicsim-cc PRIVATE aicsim_rewriter fmt::fmt spdlog::spdlog)
set_target_properties(aicsim-cc PROPERTIES INSTALL_RPATH ${llvm_lib})

add_library(aicsim::aicsim ALIAS aicsim)
include(aicsim-functions.cmake)
