core_sources += files(
  'attention.c',
  'byte-conv.c',
  'byte-filter.c',
  'channel-range.c',
  'conv.c',
  'gradient.c',
  'model.c',
  'preload.c',
  'safetensors.c',
  'vision.c',
)
