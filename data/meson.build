# The styles that the dialog offers. The example photographs are not installed.
bundled_styles = files(
  'examples/asylum-vestibule.jpg',
  'examples/cafe-terrace.jpg',
  'examples/church-at-auvers.jpg',
  'examples/harvest.jpg',
  'examples/langlois-bridge.jpg',
  'examples/night-cafe.jpg',
  'examples/pere-tanguy.jpg',
  'examples/road-to-tarascon.jpg',
  'examples/composition-8.jpg',
  'examples/girls-at-the-piano.jpg',
  'examples/great-wave.jpg',
  'examples/ramparts.jpg',
  'examples/summertime.jpg',
  'media/charcoal.jpg',
  'media/impasto.jpg',
  'media/ink.jpg',
  'media/pencil.jpg',
  'media/watercolour.jpg',
)
install_data(bundled_styles, install_dir: data_dir / 'styles')

# The engine looks beside the program first, so each host finds these in the build folder too.
foreach host : ['cli', 'gimp/2', 'gimp/3']
  folder = meson.project_build_root() / 'plugin' / host / 'styles'
  run_command('mkdir', '-p', folder, check: true)
  run_command('cp', bundled_styles, folder, check: true)
endforeach

install_data('org.gimp.GIMP.Plugin.Motley.metainfo.xml', install_dir: get_option('datadir') / 'metainfo')

# A chosen plug-ins folder has its scripts folder beside it, as in a profile and in a Flatpak extension.
foreach version, plug_in : gimp_plug_ins
  if get_option('gimp_plugin_dir') == ''
    gimp_data = dependency('gimp-@0@.0'.format(version)).get_variable(pkgconfig: 'gimpdatadir')
  else
    gimp_data = import('fs').parent(get_option('gimp_plugin_dir'))
  endif
  install_data('motley-batch.scm', install_dir: gimp_data / 'scripts')
endforeach
