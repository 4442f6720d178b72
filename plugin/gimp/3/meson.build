gimp_dep = dependency('gimp-3.0', version: '>= 3.0', required: false)
if not gimp_dep.found()
  subdir_done()
endif

plugin_dir = get_option('gimp_plugin_dir')
if plugin_dir == ''
  plugin_dir = gimp_dep.get_variable(pkgconfig: 'gimplibdir') / 'plug-ins'
endif

motley_gimp3 = executable(
  'motley-gimp3',
  files('arguments.c', 'host.c', 'main.c'),
  program_sources,
  dependencies: [gimp_common_dep, gimp_dep.as_system(), dependency('gimpui-3.0').as_system()],
  win_subsystem: 'windows',
  install: true,
  install_dir: plugin_dir / 'motley-gimp3',
)
gimp_plug_ins += {'3': motley_gimp3}

# Lets the plug-in run from the build folder.
configure_file(input: weights, output: '@PLAINNAME@', copy: true)
