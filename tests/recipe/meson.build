test(
  'recipes',
  executable('test-recipes', 'recipes.c', c_args: engine_test_args, dependencies: core_dep),
  args: engine_test_options,
  protocol: 'tap',
  suite: 'engine',
)
