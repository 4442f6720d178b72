# Name: the suites, and what pytest is to select. The suite “burst” is for a sanitized build too.
dialog_tests = {
  'gimp-dialog': [['gimp'], ['-m', 'not long']],
  'gimp-dialog-long': [['long'], ['-m', 'long', '-k', 'not test_burst']],
  'gimp-dialog-burst': [['long', 'burst'], ['-k', 'test_burst', '-s']],
}

foreach version, plug_in : gimp_plug_ins
  foreach name, test : dialog_tests
    test(
      name,
      find_program('/usr/bin/python3'),
      args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', '-W', 'ignore::DeprecationWarning', test[1], meson.current_source_dir()],
      env: {'MOTLEY_CLI': motley_cli.full_path(), 'MOTLEY_PLUG_IN': plug_in.full_path()},
      depends: [motley_cli, plug_in, catalogues],
      suite: test[0],
      # The quick ones spend much of their time waiting for the screen.
      is_parallel: name == 'gimp-dialog',
      priority: name == 'gimp-dialog' ? 1 : 0,
      timeout: 1800,
    )
  endforeach
endforeach
