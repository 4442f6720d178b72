core_sources += files(
  'byte-conv.c',
  'byte-filter.c',
  'channel-range.c',
  'conv.c',
  'gradient.c',
  'model.c',
  'safetensors.c',
  'vision.c',
)
