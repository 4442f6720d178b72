# Each folder is a library with only the dependencies that it may use. So the model cannot draw, and the
# tasks, which hold all the code that runs off the main thread, cannot call GDK or GTK.
ui_args = '-DG_LOG_DOMAIN="Motley"'

model_library = static_library(
  'motley-model',
  files(
    'model/camera.c',
    'model/differences.c',
    'model/flipbook.c',
    'model/history.c',
    'model/layer-names.c',
    'model/marks.c',
    'model/mask.c',
    'model/mix.c',
    'model/state-aim.c',
    'model/state-marks.c',
    'model/state-subject.c',
    'model/state.c',
    'model/subject.c',
    'model/undo.c',
  ),
  c_args: ui_args,
  dependencies: core_dep,
)

tasks_deps = [core_dep, dependency('cairo'), dependency('gdk-pixbuf-2.0'), dependency('babl-0.1', 'babl')]
tasks_library = static_library(
  'motley-tasks',
  files(
    'tasks/host-tasks.c',
    'tasks/playback.c',
    'tasks/preview-image.c',
    'tasks/preview-queue.c',
    'tasks/previews.c',
    'tasks/samples.c',
    'tasks/surfaces.c',
    'tasks/worker.c',
  ),
  c_args: ui_args,
  link_with: model_library,
  dependencies: tasks_deps,
)

widgets_deps = [tasks_deps, dependency('gtk+-3.0', version: '>= 3.22')]
widgets_library = static_library(
  'motley-widgets',
  files(
    'widgets/captions.c',
    'widgets/controls.c',
    'widgets/dialog.c',
    'widgets/film-bar.c',
    'widgets/gallery.c',
    'widgets/grid.c',
    'widgets/helpers.c',
    'widgets/many-dialog.c',
    'widgets/marker.c',
    'widgets/navigator.c',
    'widgets/preset-menu.c',
    'widgets/preview-panel.c',
    'widgets/preview-view.c',
    'widgets/sidebar.c',
    'widgets/strip.c',
    'widgets/style-files.c',
    'widgets/style-panel.c',
    'widgets/style-view.c',
    'widgets/tile.c',
    'widgets/tints.c',
    'widgets/toolbox.c',
  ),
  c_args: ui_args,
  link_with: tasks_library,
  dependencies: widgets_deps,
)

ui_dep = declare_dependency(link_with: widgets_library, include_directories: '.', dependencies: widgets_deps)
