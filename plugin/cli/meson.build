# The engine finds weights that lie beside the program, so it runs from the build folder too.
configure_file(input: weights, output: '@PLAINNAME@', copy: true)

vips_dep = dependency('vips', version: '>= 8.12', include_type: 'system')

# libvips loads all of the other libraries anyway.
motley_cli = executable(
  'motley',
  'arguments.c',
  'batch.c',
  'clerk.c',
  'colors.c',
  'doctor.c',
  'formats.c',
  'gimps.c',
  'guard.c',
  'huffman.c',
  'input.c',
  'main.c',
  'new-file.c',
  'output.c',
  'painter.c',
  'plan.c',
  'png-writer.c',
  'progress.c',
  'samples.c',
  'sheet.c',
  'sweep.c',
  'tiff-reader.c',
  'vips-util.c',
  c_args: [
    '-DMOTLEY_DATA_DIR="@0@"'.format(data_dir),
    '-DVIPS_LIBRARY_DIR="@0@"'.format(vips_dep.get_variable(pkgconfig: 'libdir')),
  ],
  dependencies: [
    core_dep,
    vips_dep,
    dependency('gmodule-no-export-2.0', include_type: 'system'),
    dependency('lcms2', include_type: 'system'),
    dependency('libtiff-4', include_type: 'system'),
    dependency('openmp'),
    dependency('zlib'),
  ],
  install: true,
)

if meson.can_run_host_binaries()
  describe = executable('describe', 'describe.c', 'arguments.c', dependencies: core_dep)
  descriptions = {
    'motley.1': [['man', files('motley.1.in')], get_option('mandir') / 'man1'],
    'motley.bash': [['bash'], get_option('datadir') / 'bash-completion/completions'],
    '_motley': [['zsh'], get_option('datadir') / 'zsh/site-functions'],
    'motley.fish': [['fish'], get_option('datadir') / 'fish/vendor_completions.d'],
  }
  foreach name, recipe : descriptions
    custom_target(name, output: name, command: [describe, recipe[0]], capture: true, install: true, install_dir: recipe[1])
  endforeach
endif
