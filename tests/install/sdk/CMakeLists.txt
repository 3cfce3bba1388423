# A project that looks for its compilers in a Vulkan SDK, and one that names every library of glslang's package.
cmake_minimum_required(VERSION 3.24)
project(sdk C CXX)

find_package(Vulkan REQUIRED COMPONENTS glslc glslangValidator glslang shaderc_combined)
add_executable(by_find_vulkan ../../dropin/glslang_c.c)
target_link_libraries(by_find_vulkan Vulkan::glslang Vulkan::shaderc_combined)

find_package(glslang REQUIRED PATHS "$ENV{VULKAN_SDK}" NO_DEFAULT_PATH)
add_executable(by_package ../../dropin/glslang_c.c)
target_link_libraries(by_package glslang::OSDependent glslang::MachineIndependent glslang::GenericCodeGen glslang::OGLCompiler)
