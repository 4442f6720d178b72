core_sources += files(
  'atlas.c',
  'border.c',
  'lock.c',
  'palette-match.c',
  'palette.c',
  'parts.c',
  'picture.c',
  'read.c',
  'resample.c',
  'saliency.c',
  'seam.c',
)
