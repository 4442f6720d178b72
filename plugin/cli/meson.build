if not get_option('command_line')
  subdir_done()
endif

# The engine finds weights that lie beside the program, so it runs from the build folder too.
configure_file(input: weights, output: '@PLAINNAME@', copy: true)

vips_dep = dependency('vips', version: '>= 8.13', include_type: 'system')

file_deps = [core_dep, color_dep, files_dep, vips_dep]
foreach name : ['gmodule-no-export-2.0', 'libisal', 'libpng', 'zlib']
  file_deps += dependency(name, include_type: 'system')
endforeach

picture_files = static_library(
  'picture-files',
  'input.c',
  'output.c',
  'png-data.c',
  'samples.c',
  'tiff-reader.c',
  'vips-util.c',
  'writers.c',
  c_args: '-DVIPS_LIBRARY_DIR="@0@"'.format(vips_dep.get_variable(pkgconfig: 'libdir')),
  dependencies: file_deps,
)
picture_files_dep = declare_dependency(link_with: picture_files, include_directories: '.', dependencies: file_deps)

motley_cli = executable(
  'motley',
  'animation-reader.c',
  'animation-writer.c',
  'arguments.c',
  'clip.c',
  'command.c',
  'doctor.c',
  'ffmpeg.c',
  'low-memory.c',
  'main.c',
  'progress.c',
  'sheet.c',
  'sweep.c',
  'video-reader.c',
  'video-writer.c',
  program_sources,
  c_args: '-DMOTLEY_DATA_DIR="@0@"'.format(data_dir),
  dependencies: picture_files_dep,
  install: true,
)

if meson.can_run_host_binaries() and host_machine.system() != 'windows'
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
