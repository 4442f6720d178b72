core_sources += files(
  'bundled.c',
  'new-file.c',
  'presets.c',
  'source.c',
  'variation.c',
)
