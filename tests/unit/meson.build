test(
  'kernels',
  executable('test-kernels', 'kernels.c', include_directories: '../../core/kernels', link_with: kernels, dependencies: math_dep),
  protocol: 'tap',
  suite: ['engine', 'products'],
)

engine_test_args = '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())
engine_test_deps = [core_dep, core_private_deps]
support = static_library('support', 'support.c', c_args: engine_test_args, dependencies: engine_test_deps)

engine_test_options = ['--tap', '--seed=R02S00000001000000020000000300000004']
engine_tests = {}
foreach name : ['faults', 'films', 'guides', 'host', 'locks', 'methods', 'network', 'painting', 'pair', 'params', 'prints', 'reading', 'shortcuts', 'subjects', 'swap', 'tracing', 'updates']
  program = executable(
    'test-' + name,
    name + '.c',
    c_args: engine_test_args,
    link_with: support,
    dependencies: engine_test_deps,
  )
  engine_tests += {name: program}
  # Only the long tests sanitize the suite "painting", which is slow that way.
  suites = name in ['films', 'guides', 'methods', 'painting', 'pair', 'prints', 'updates'] ? ['engine', 'painting'] : ['engine']
  test(name, program, args: engine_test_options, protocol: 'tap', suite: suites, timeout: 900)
endforeach

# Debian keeps OpenBLAS's other builds beside its usual one. tests/chroot/gimp3 installs them.
foreach build : ['openmp', 'serial']
  folder = '/usr/lib/@0@-linux-gnu/openblas-@1@'.format(host_machine.cpu_family(), build)
  if import('fs').is_dir(folder)
    test(
      f'host-with-@build@-blas',
      engine_tests['host'],
      args: engine_test_options,
      env: {'LD_LIBRARY_PATH': folder},
      protocol: 'tap',
      suite: 'engine',
      is_parallel: false,
    )
  endif
endforeach

test(
  'layers-out-of-order',
  check_layers,
  args: [meson.project_source_root() / 'core', 'layers.stamp', 'layers.d', 'base', 'kernels', layers],
  should_fail: true,
  suite: 'engine',
)

test(
  'guides-in-paintings',
  engine_tests['guides'],
  args: [engine_test_options, '-m', 'slow', '-p', '/in-paintings'],
  protocol: 'tap',
  suite: 'long',
  timeout: 900,
)

test(
  'every-fault',
  engine_tests['faults'],
  args: [engine_test_options, '-m', 'slow'],
  protocol: 'tap',
  suite: 'long',
  is_parallel: false,
  timeout: 900,
)

foreach name : ['films', 'updates']
  test(
    'every-fault-in-' + name,
    engine_tests[name],
    args: [engine_test_options, '-m', 'slow', '-p', '/allocations_may_fail'],
    protocol: 'tap',
    suite: 'long',
    timeout: 900,
  )
endforeach
