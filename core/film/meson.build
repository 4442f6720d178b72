core_sources += files(
  'film.c',
)
