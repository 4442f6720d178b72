gimp_test_env = {
  'MOTLEY_CLI': motley_cli.full_path(),
  'MOTLEY_GIMP2': motley_gimp2.full_path(),
  'PYTHONDONTWRITEBYTECODE': '1',
}

gimp_tests = {
  'gimp-batch': files('test_procedure.py', 'test_errors.py', 'test_ordinary_images.py', 'test_demo.py'),
  'gimp-dialog': files('test_dialog.py'),
  'translations': files('test_translations.py'),
}

# The system's Python, because pyatspi comes only as a distribution package.
foreach name, scripts : gimp_tests
  test(
    name,
    find_program('/usr/bin/python3'),
    args: ['-m', 'pytest', '-q', '-p', 'no:cacheprovider', '-W', 'ignore::DeprecationWarning', scripts],
    env: gimp_test_env,
    depends: [motley_cli, motley_gimp2],
    suite: 'gimp',
    is_parallel: false,
    timeout: 900,
  )
endforeach
