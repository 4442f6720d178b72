subdir('unit')
subdir('recipe')
subdir('ui')
subdir('fuzz')
subdir('eval')
subdir('bench')

stamp_tool = executable('stamp', 'cli/stamp-tool.c', dependencies: files_dep)

# Name: suite, folder, and which of its tests.
command_tests = {
  'command-line': ['cli', 'cli', 'not long'],
  'installed': ['cli', 'packaging', 'not long'],
  'command-line-long': ['long', 'cli', 'long'],
  'installed-long': ['long', 'packaging', 'long'],
  'print-size': ['long', 'long', ''],
}
foreach name, test : command_tests
  test(
    name,
    find_program('/usr/bin/python3', 'python3'),
    args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', '-o', 'markers=long', '-m', test[2], meson.current_source_dir() / test[1]],
    env: {'MOTLEY_CLI': motley_cli.full_path(), 'MOTLEY_BUILD': meson.project_build_root()},
    depends: [motley_cli, stamp_tool],
    suite: test[0],
    is_parallel: false,
    timeout: 1800,
  )
endforeach

subdir('gimp')
