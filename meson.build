# For a project that vendors glslcc, also in the place of glslang or shaderc. See docs/vendoring.md.
project('glslcc', 'c', license: 'MIT', default_options: ['c_std=c11'], meson_version: '>=0.57')
subdir('clients/package/subproject')
