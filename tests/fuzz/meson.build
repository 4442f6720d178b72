# Without libFuzzer, each target is a test that replays its cases: the seeds, and all that fuzzing has found.
foreach name : ['options', 'recipes', 'weights']
  target = executable(
    'fuzz-' + name,
    [name + '.c'] + (get_option('fuzzers') ? [] : ['replay.c']),
    link_args: get_option('fuzzers') ? '-fsanitize=fuzzer' : [],
    dependencies: [core_dep, core_private_deps],
  )
  if not get_option('fuzzers')
    test('fuzz-cases-' + name, target, args: meson.current_source_dir() / 'cases' / name, suite: 'engine')
  endif
endforeach
