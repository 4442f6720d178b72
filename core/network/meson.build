core_sources += files(
  'byte-conv.c',
  'byte-filter.c',
  'conv.c',
  'extent.c',
  'gradient.c',
  'model.c',
  'safetensors.c',
)
