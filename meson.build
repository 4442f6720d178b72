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
