project('game', 'c')

glslang = find_program('glslang')
foreach name : ['sky.vert', 'sky.frag', 'sum.comp']
  custom_target(name,
    input: 'shaders' / name, output: name + '.h', depfile: name + '.d', build_by_default: true,
    command: [glslang, '--quiet', '--target-env', 'vulkan1.3', '--vn', name.underscorify(), '-DWIDTH=64',
              '-I' + meson.current_source_dir() / 'shaders/common files',
              '--depfile', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@'])
endforeach

executable('example', 'example.c', dependencies: dependency('glslcc'))
