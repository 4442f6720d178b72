core_sources += files(
  'block.c',
  'job.c',
  'leave.c',
  'paths.c',
  'random.c',
  'shelf.c',
  'tensor.c',
  'threads.c',
  'timing.c',
)
