subdir('unit')
subdir('recipe')
subdir('ui')
subdir('fuzz')
subdir('bench')

stamp_tool = executable('stamp', 'cli/stamp-tool.c', dependencies: files_dep)

# tests/windows/run has the rest of the tests for Windows.
if host_machine.system() == 'windows'
  subdir_done()
endif

subdir('eval')

# Name: suite, folder, and which of its tests by mark and by name. ./bootstrap runs the suite "command" under the
# sanitizers. "painting" spends its time in the engine, so only the long tests sanitize it.
# The rest pin the pictures of the released build, judge pictures, or cap or measure memory, and are never sanitized.
plain = '(test_released or test_quality or memory)'
painting = '(test_films or test_guides or test_media or test_prints or test_sizes or test_textures or test_update or (test_pixels and not premultiplied))'
of_files = '(test_color_tags or test_files or test_metadata or test_refusals)'
command_tests = {
  'command-line': ['painting', 'cli', 'not long', f'not (@of_files@ or @painting@ or @plain@)'],
  'command-line-files': ['command', 'cli', 'not long', f'@of_files@ and not (@painting@ or @plain@)'],
  'command-line-painting': ['painting', 'cli', 'not long', f'@painting@ and not @plain@'],
  'command-line-plain': ['cli', 'cli', 'not long', plain],
  'installed': ['cli', 'packaging', 'not long', ''],
  'command-line-long': ['long', 'cli', 'long', ''],
  'installed-long': ['long', 'packaging', 'long', ''],
  'print-size': ['long', 'long', '', ''],
}
command_env = {
  'MOTLEY_CLI': motley_cli.full_path(),
  'MOTLEY_BUILD': meson.project_build_root(),
  'XDG_STATE_HOME': meson.current_build_dir() / 'state',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
  # A sanitizer's finding must not pass for the status 1 of a refusal.
  'ASAN_OPTIONS': 'exitcode=99',
  'UBSAN_OPTIONS': 'exitcode=99:halt_on_error=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'cli/leaks.supp'),
  'G_SLICE': 'always-malloc',
}
foreach name, test : command_tests
  test(
    name,
    find_program('/usr/bin/python3', 'python3'),
    args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', '-o', 'markers=long', '-m', test[2], '-k', test[3], meson.current_source_dir() / test[1]],
    env: command_env,
    depends: [motley_cli, stamp_tool],
    suite: test[0],
    is_parallel: name != 'print-size',
    priority: name in ['command-line', 'command-line-files'] ? 1 : 0,
    timeout: 1800,
  )
endforeach

subdir('gimp')
