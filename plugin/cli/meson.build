# The engine finds weights that lie beside the program, so it runs from the build folder too.
configure_file(input: weights, output: '@PLAINNAME@', copy: true)

vips_dep = dependency('vips', version: '>= 8.12', include_type: 'system')

motley_cli = executable(
  'motley',
  'arguments.c',
  'input.c',
  'main.c',
  'output.c',
  'progress.c',
  dependencies: [core_dep, vips_dep],
  install: true,
)
