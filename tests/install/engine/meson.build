# The engine of CMakeLists.txt, with Meson.
project('engine', 'cpp', default_options: ['werror=true', 'debug=false'])

glslang = subproject('glslang')
executable('engine', 'main.cpp', 'with_glslang.cpp', 'with_shaderc.cpp',
  cpp_args: '-I' + meson.current_source_dir() / 'subprojects/glslang/glslang/Include',
  dependencies: [dependency('glslang', version: '>=14'), dependency('shaderc', fallback: 'shaderc'),
    glslang.get_variable('glslcc_dep')])

foreach name, flags : {'glslang': ['-V'], 'glslc': []}
  custom_target(input: 'fold.comp', output: name + '.spv', build_by_default: true,
    command: [glslang.get_variable(name), flags, '@INPUT@', '-o', '@OUTPUT@'])
endforeach
