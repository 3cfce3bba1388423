# For a project that vendors glslcc, also in the place of glslang or shaderc. See docs/vendoring.md.
cmake_minimum_required(VERSION 3.14...3.25)
project(glslcc LANGUAGES C)
include(clients/package/subproject/targets.cmake)
