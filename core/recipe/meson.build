core_sources += files(
  'folders.c',
  'identity.c',
  'mask.c',
  'read.c',
  'recipe.c',
  'text.c',
  'write.c',
  'xmp.c',
)
