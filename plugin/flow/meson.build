# Each adapter compiles these against its own libgimp.
flow_dep = declare_dependency(
  sources: files(
    'heat-map-file.c',
    'interactive.c',
    'paint.c',
    'run.c',
    'session.c',
    'snapshot.c',
    'sources.c',
    'target.c',
  ),
  compile_args: '-DG_LOG_DOMAIN="Motley"',
  include_directories: '.',
  dependencies: ui_dep,
)
