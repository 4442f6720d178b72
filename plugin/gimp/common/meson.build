# Each adapter compiles these against its own libgimp.
gimp_common_dep = declare_dependency(
  sources: files(
    'canvas.c',
    'colors.c',
    'files.c',
    'interactive.c',
    'paint.c',
    'pixbufs.c',
    'procedures.c',
    'remembered.c',
    'request-host.c',
    'results.c',
    'snapshot.c',
    'sources.c',
    'target.c',
  ),
  compile_args: '-DG_LOG_DOMAIN="Motley"',
  include_directories: '.',
  dependencies: [ui_dep, color_dep, files_dep],
)
