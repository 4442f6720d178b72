# Each library is linked whole, with only its own dependencies. So a call from the model to cairo, or from the
# tasks to GDK or GTK, fails to link here even where it compiled.
ui_tests = {
  'model': [model_library, core_dep],
  'marks': [model_library, core_dep],
  'undo': [model_library, core_dep],
  'subject': [model_library, core_dep],
  'tasks': [tasks_library, tasks_deps],
}
ui_programs = {}
foreach name, parts : ui_tests
  program = executable(
    'test-ui-' + name,
    name + '.c',
    'sources.c',
    'states.c',
    c_args: engine_test_args,
    include_directories: '../../ui',
    link_whole: parts[0],
    dependencies: parts[1],
  )
  test('ui-' + name, program, args: engine_test_options, protocol: 'tap', suite: 'engine', timeout: 900)
  ui_programs += {name: program}
endforeach

test(
  'ui-long-pictures',
  ui_programs['tasks'],
  args: [engine_test_options, '-m', 'slow', '-p', '/long'],
  protocol: 'tap',
  suite: 'long',
  timeout: 900,
)

test(
  'ui-window',
  executable('test-ui-window', 'window.c', 'sources.c', dependencies: ui_dep),
  args: engine_test_options,
  protocol: 'tap',
  suite: 'gimp',
)
