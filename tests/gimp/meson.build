gimp_tests = {
  'gimp-batch': files('test_procedure.py', 'test_errors.py', 'test_ordinary_images.py', 'test_demo.py'),
  'translations': files('test_translations.py'),
}

# The system's Python, because pyatspi comes only as a distribution package.
foreach version, plug_in : gimp_plug_ins
  foreach name, scripts : gimp_tests
    test(
      name,
      find_program('/usr/bin/python3'),
      args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', '-W', 'ignore::DeprecationWarning', scripts],
      env: {'MOTLEY_CLI': motley_cli.full_path(), 'MOTLEY_PLUG_IN': plug_in.full_path()},
      depends: [motley_cli, plug_in],
      suite: 'gimp',
      is_parallel: false,
      timeout: 900,
    )
  endforeach
endforeach

subdir('dialog')
