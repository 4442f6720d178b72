core_sources += files(
  'enlarge.c',
  'finish.c',
  'heat-map.c',
  'octave.c',
  'painting.c',
  'pair.c',
  'seeds.c',
  'session.c',
  'style-set.c',
  'usage.c',
)
