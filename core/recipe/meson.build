core_sources += files(
  'folders.c',
  'identity.c',
  'packing.c',
  'places.c',
  'read.c',
  'recipe.c',
  'text.c',
  'write.c',
  'xmp.c',
)
