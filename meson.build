project(
  'motley',
  'c',
  version: '0.1.0',
  license: ['GPL-3.0-or-later', 'Apache-2.0'],
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
data_dir = get_option('prefix') / get_option('datadir') / 'motley'
weights = files('weights/motley.safetensors')

add_project_arguments(
  '-DGETTEXT_PACKAGE="motley"',
  '-DMOTLEY_VERSION="@0@"'.format(meson.project_version()),
  '-fno-math-errno',
  language: 'c',
)

# Each program's own resources.
program_sources = []
if host_machine.system() == 'windows'
  program_sources += import('windows').compile_resources(
    'packaging/windows/motley.rc',
    depend_files: 'packaging/windows/motley.manifest',
    include_directories: 'packaging/windows',
  )
  # The compiler's libraries are linked in, since GIMP has none of them. Threads get as much stack as on Linux.
  add_project_link_arguments('-static', '-Wl,--stack,8388608', language: 'c')
  # This lets floor() and ceil() be inlined, which are slow calls there. It changes no value.
  add_project_arguments('-fno-trapping-math', language: 'c')
  # Else files of over 2 GB could not be written.
  add_project_arguments('-D_FILE_OFFSET_BITS=64', language: 'c')
endif

install_data(weights, install_dir: data_dir)

subdir('weights')
subdir('core')
subdir('ui')
subdir('plugin')
subdir('data')
subdir('po')
if get_option('tests') and get_option('command_line')
  subdir('tests')
endif
