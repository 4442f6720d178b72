gimp_dep = dependency('gimp-2.0', version: '>= 2.10', required: false)
if not gimp_dep.found()
  subdir_done()
endif

plugin_dir = get_option('gimp_plugin_dir')
if plugin_dir == ''
  plugin_dir = gimp_dep.get_variable(pkgconfig: 'gimplibdir') / 'plug-ins'
endif

# Never gimpui-2.0: it brings GTK 2, which cannot share a process with GTK 3.
motley_gimp2 = executable(
  'motley-gimp2',
  files('arguments.c', 'host.c', 'main.c', 'window.c'),
  dependencies: [gimp_common_dep, gimp_dep.as_system()],
  win_subsystem: 'windows',
  install: true,
  install_dir: plugin_dir / 'motley-gimp2',
)
gimp_plug_ins += {'2': motley_gimp2}

# Lets the plug-in run from the build folder.
configure_file(input: weights, output: '@PLAINNAME@', copy: true)
