# For a Meson subproject, in the tarball of `make dist`: the static library, as dependency('glslcc').
project('glslcc', 'c', license: 'MIT', default_options: ['c_std=c11'], meson_version: '>=0.54')

compiler = meson.get_compiler('c')
glslcc_library = static_library('glslcc', 'amalgamation/glslcc.c',
  c_args: compiler.get_supported_arguments('-ffp-contract=off'),
  dependencies: compiler.find_library('m', required: false))
glslcc_dep = declare_dependency(link_with: glslcc_library, include_directories: 'amalgamation')
meson.override_dependency('glslcc', glslcc_dep)
