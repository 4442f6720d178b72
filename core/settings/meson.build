core_sources += files(
  'options.c',
  'params.c',
  'typed-text.c',
)
