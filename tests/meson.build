subdir('unit')
subdir('eval')
subdir('bench')

test(
  'command-line',
  find_program('/usr/bin/python3', 'python3'),
  args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir() / 'cli'],
  env: {'MOTLEY_CLI': motley_cli.full_path()},
  depends: motley_cli,
  suite: 'cli',
  is_parallel: false,
  timeout: 900,
)

subdir('gimp')
