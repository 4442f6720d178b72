subdir('unit')
subdir('recipe')
subdir('fuzz')
subdir('eval')
subdir('bench')

foreach suite : ['cli', 'long']
  test(
    'command-line',
    find_program('/usr/bin/python3', 'python3'),
    args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir() / suite],
    env: {'MOTLEY_CLI': motley_cli.full_path()},
    depends: motley_cli,
    suite: suite,
    is_parallel: false,
    timeout: 900,
  )
endforeach

subdir('gimp')
