foreach name : ['frame-names', 'recipes']
  test(
    name,
    executable('test-' + name, name + '.c', c_args: engine_test_args, dependencies: core_dep),
    args: engine_test_options,
    protocol: 'tap',
    suite: 'engine',
  )
endforeach
