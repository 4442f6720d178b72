ui_deps = [core_dep, dependency('gtk+-3.0', version: '>= 3.22'), dependency('babl-0.1', 'babl'), cc.find_library('m')]

ui_lib = static_library(
  'motley-ui',
  files(
    'camera.c',
    'controls.c',
    'detail.c',
    'dialog.c',
    'drawing.c',
    'errands.c',
    'file-chooser.c',
    'gallery.c',
    'history.c',
    'lane.c',
    'lock-mask.c',
    'mix.c',
    'preset-menu.c',
    'pixels.c',
    'settings-files.c',
    'recent.c',
    'render.c',
    'renderer.c',
    'stage.c',
    'strip.c',
    'studio.c',
    'style-panel.c',
    'style-view.c',
    'thumbnails.c',
    'tile.c',
    'view-input.c',
    'view.c',
    'widgets.c',
  ),
  c_args: '-DG_LOG_DOMAIN="Motley"',
  dependencies: ui_deps,
)

ui_dep = declare_dependency(link_with: ui_lib, include_directories: '.', dependencies: ui_deps)
