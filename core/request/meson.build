core_sources += files(
  'batch.c',
  'bundled.c',
  'contents.c',
  'guides.c',
  'new-file.c',
  'outputs.c',
  'presets.c',
  'request.c',
  'restore.c',
  'save-queue.c',
  'source.c',
  'variation.c',
)
