ui_deps = [core_dep, dependency('gtk+-3.0', version: '>= 3.22'), dependency('babl-0.1', 'babl'), cc.find_library('m')]

ui_lib = static_library(
  'motley-ui',
  files(
    'controls.c',
    'dialog.c',
    'file-chooser.c',
    'lane.c',
    'previewer.c',
    'source.c',
    'style-picker.c',
    'variation.c',
    'view.c',
    'widgets.c',
  ),
  c_args: '-DG_LOG_DOMAIN="Motley"',
  dependencies: ui_deps,
)

ui_dep = declare_dependency(link_with: ui_lib, include_directories: '.', dependencies: ui_deps)
