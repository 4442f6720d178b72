core_sources += files(
  'coat.c',
  'enlarge.c',
  'finish.c',
  'octave.c',
  'painting.c',
  'pair.c',
  'session.c',
  'style-maps.c',
  'style-set.c',
  'tiles.c',
  'update.c',
)
