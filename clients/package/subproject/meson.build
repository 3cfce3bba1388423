# The libraries and programs of a Meson subproject, from the amalgamated sources that subproject.mk lists.
fs = import('fs')
root = '../../..'
system = host_machine.system() == 'windows' ? 'windows.c' : 'posix.c'
names = ['glslcc.c', 'glslcc.h', 'glslang.c', 'shaderc.c', 'command.c', system]

# The tarball has the sources, and a checkout's Makefile writes them.
sources = {}
if fs.exists(root / 'amalgamation/glslcc.c')
  glslcc_include = include_directories(root / 'amalgamation')
  foreach name : names
    sources += {name: files(root / 'amalgamation' / name)}
  endforeach
else
  glslcc_include = include_directories('.')
  made = meson.current_build_dir() / 'make'
  generation = run_command('sh', files('generate'), made, check: false)
  assert(generation.returncode() == 0, 'A checkout of glslcc needs sh, GNU make, flex, bison and SPIRV-Headers. ' +
    'The tarball of \'make dist\' needs none of them.\n' + generation.stderr())
  inputs = []
  foreach input : generation.stdout().split()
    inputs += files(root / input)
  endforeach
  foreach name : names
    sources += {name: configure_file(input: inputs, output: name, command: ['cp', '-p', made / 'subproject' / name, '@OUTPUT@'])}
  endforeach
endif

# The project's warnings must not stop the build, and its fast arithmetic must not change how constants fold.
compiler = meson.get_compiler('c')
common = {
  'c_args': compiler.get_argument_syntax() == 'msvc' ? ['/w', '/fp:precise', '/utf-8'] : ['-w', '-fno-fast-math', '-ffp-contract=off'],
  'dependencies': [compiler.find_library('m', required: false), compiler.find_library('dl', required: false)],
  'build_by_default': false,
}

glslcc_library = static_library('glslcc', sources['glslcc.c'], kwargs: common)
glslcc_dep = declare_dependency(link_with: glslcc_library, include_directories: glslcc_include)

# The second folder is for "SPIRV/GlslangToSpv.h", as glslang's source tree spells it.
glslang_include = [glslcc_include,
  include_directories('../../glslang/include', '../../glslang/include/glslang', root / 'base/include')]
glslang_dep = declare_dependency(
  link_with: static_library('glslang', sources['glslang.c'], include_directories: glslang_include,
    link_with: glslcc_library, kwargs: common),
  include_directories: glslang_include,
  version: fs.read('../glslang.pc.in').split('Version: ')[1].split()[0])

shaderc_dep = declare_dependency(
  link_with: static_library('shaderc', sources['shaderc.c'], link_with: glslcc_library, kwargs: common),
  include_directories: '../../shaderc/include',
  version: fs.read('../shaderc.pc.in').split('Version: ')[1].split()[0])

# The command, under each file name that picks a command line.
command = static_library('command', sources['command.c'], sources[system], kwargs: common)
foreach name : ['glslc', 'glslang', 'glslangValidator']
  set_variable(name, executable(name, objects: command.extract_all_objects(recursive: false), link_with: glslcc_library,
    link_args: system == 'windows.c' and compiler.get_argument_syntax() == 'gcc' ? ['-municode'] : [],
    dependencies: dependency('threads'), build_by_default: false))
endforeach

# Meson refuses a second answer for one name, and a project may have glslcc twice, or a real peer too. So the subproject
# answers only for what its folder is named after.
folder = fs.name(meson.project_source_root())
if folder.contains('glslang')
  meson.override_dependency('glslang', glslang_dep)
elif folder.contains('shaderc')
  meson.override_dependency('shaderc', shaderc_dep)
else
  meson.override_dependency('glslcc', glslcc_dep)
endif
