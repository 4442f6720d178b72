# Two halves of about the same length, for two cores.
file_tests = files(
  'test_batch.py',
  'test_demo.py',
  'test_files.py',
  'test_films.py',
  'test_guides.py',
  'test_manual.py',
  'test_relocatable.py',
  'test_requests.py',
)
layer_tests = files(
  'test_errors.py',
  'test_faults.py',
  'test_layers.py',
  'test_locks.py',
  'test_prints.py',
  'test_procedure.py',
  'test_recipes.py',
  'test_results.py',
  'test_update.py',
)
# These try one call on many kinds of picture, which takes too long for every change.
picture_tests = files('test_formats.py', 'test_ordinary_images.py', 'test_sizes.py')

# Name: the suite, and what pytest is to select. tests/chroot/gimp3 runs test_versions.py.
gimp_tests = {
  'gimp-files': ['gimp', ['-m', 'not long', file_tests]],
  'gimp-layers': ['gimp', ['-m', 'not long', layer_tests]],
  'gimp-files-long': ['long', ['-m', 'long', file_tests]],
  'gimp-layers-long': ['long', ['-m', 'long', layer_tests]],
  'gimp-pictures': ['long', ['-m', 'not long', picture_tests]],
  'gimp-pictures-long': ['long', ['-m', 'long', picture_tests]],
  'translations': ['gimp', files('test_translations.py')],
}

# The system's Python, because pyatspi comes only as a distribution package.
foreach version, plug_in : gimp_plug_ins
  foreach name, test : gimp_tests
    test(
      name,
      find_program('/usr/bin/python3'),
      args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', '-W', 'ignore::DeprecationWarning', test[1]],
      env: {'MOTLEY_CLI': motley_cli.full_path(), 'MOTLEY_PLUG_IN': plug_in.full_path()},
      depends: [motley_cli, plug_in],
      suite: test[0],
      priority: 1,
      timeout: 1800,
    )
  endforeach
endforeach

subdir('dialog')
