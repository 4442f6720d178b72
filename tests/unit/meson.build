test(
  'kernels',
  executable('test-kernels', 'kernels.c', include_directories: '../../core/kernels', link_with: kernels, dependencies: math_dep),
  protocol: 'tap',
  suite: 'engine',
)

engine_test_args = '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())
engine_test_deps = [core_dep, core_private_deps]
support = static_library('support', 'support.c', c_args: engine_test_args, dependencies: engine_test_deps)

foreach name : ['methods', 'network', 'painting', 'pair', 'params', 'swap']
  test(
    name,
    executable('test-' + name, name + '.c', c_args: engine_test_args, link_with: support, dependencies: engine_test_deps),
    args: ['--tap', '--seed=R02S00000001000000020000000300000004'],
    protocol: 'tap',
    suite: 'engine',
    is_parallel: false,
    timeout: 900,
  )
endforeach
