shrink_vision = executable(
  'shrink-vision',
  'shrink-vision.c',
  include_directories: '../core',
  dependencies: [
    dependency('json-glib-1.0', include_type: 'system', native: true),
    dependency('zlib', native: true),
    meson.get_compiler('c', native: true).find_library('m', required: false),
  ],
  native: true,
)

if get_option('vision_model') != ''
  vision_weights = custom_target(
    output: 'motley-vision.safetensors',
    input: [get_option('vision_model'), 'probes.safetensors'],
    command: [shrink_vision, '@INPUT@', '@OUTPUT@'],
    build_by_default: true,
  )
endif
