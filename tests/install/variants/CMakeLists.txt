cmake_minimum_required(VERSION 3.21)
project(variants ${LANGUAGE})
find_package(glslcc REQUIRED)
add_compile_options(-Wall -Wextra -Werror -pedantic)

glslcc_add_shaders(plain SOURCES scale.comp VARIANT fast WIDTH=8 "FACTOR=(1 + 1)" VARIANT 0 WIDTH=${EXACT_WIDTH} "NOTE=\"a\\b\"")

glslcc_add_shaders(table EMBED kernels OUTPUT_DIRECTORY embedded SOURCES scale.comp
                   CHOICE WIDTH 16 wide=64 DEFINITIONS UNUSED CHOICE FACTOR - 3)
configure_file(main.c.in ${MAIN} COPYONLY)
add_executable(lister "${CMAKE_BINARY_DIR}/${MAIN}")
target_link_libraries(lister table)
