core_sources += files(
  'cohere.c',
  'diagonals.c',
  'diversify.c',
  'exact.c',
  'index.c',
  'matches.c',
  'readout.c',
  'score-table.c',
  'search.c',
  'sketch.c',
  'stats.c',
  'vote.c',
)
