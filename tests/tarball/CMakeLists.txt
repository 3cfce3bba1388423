# Builds the tarball that holds this folder, and runs what needs no shell and no other tool. It has no flag of any one compiler, so
# that it serves MSVC. The tests assert, so build it without NDEBUG.
cmake_minimum_required(VERSION 3.24)
project(tarball C CXX)
enable_testing()
add_subdirectory(../.. glslcc)

add_executable(own_interface ../driver/library.c)
target_link_libraries(own_interface glslcc::static)
add_test(NAME own_interface COMMAND own_interface)

add_executable(glslang_interface ../dropin/glslang_c.c)
target_link_libraries(glslang_interface glslang)
add_test(NAME glslang_interface COMMAND glslang_interface)

set(shader "${PROJECT_SOURCE_DIR}/../../docs/example.comp")
file(WRITE "${PROJECT_BINARY_DIR}/batch.txt" "-o batch.spv\n-O -o optimized.spv\n-g -o debug.spv\n")
add_test(NAME command COMMAND glslc --target-env=vulkan1.1 "${shader}" -o alone.spv)
add_test(NAME batch COMMAND glslc --target-env=vulkan1.1 "${shader}" --batch batch.txt)
add_test(NAME same_bytes COMMAND ${CMAKE_COMMAND} -E compare_files alone.spv batch.spv)
set_tests_properties(same_bytes PROPERTIES DEPENDS "command;batch")
