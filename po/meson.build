# Also gives the targets motley-pot and motley-update-po.
catalogues = import('i18n').gettext('motley', preset: 'glib')[0]

# The engine looks beside the program first, so each host finds the catalogues in the build folder too.
foreach host : ['cli', 'gimp/2', 'gimp/3']
  folder = meson.project_build_root() / 'plugin' / host
  run_command('mkdir', '-p', folder, check: true)
  run_command('ln', '-sfn', meson.current_build_dir(), folder / 'locale', check: true)
endforeach
