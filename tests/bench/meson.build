executable(
  'stages',
  'stages.c',
  '../../plugin/cli/input.c',
  include_directories: '../../plugin/cli',
  dependencies: [core_dep, core_private_deps, vips_dep],
)
