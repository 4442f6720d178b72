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

# Empty means that fetch-vision downloads it.
vision_model = get_option('vision_model')
if vision_model != ''
  vision_model = meson.project_source_root() / vision_model
endif

vision_weights = custom_target(
  'vision-weights',
  input: 'probes.safetensors',
  output: 'motley-vision.safetensors',
  command: [
    ['sh', '-c', 'model=$("$1" "$2") && "$3" "$model" "$4" "$5"', 'sh'],
    [files('fetch-vision'), vision_model, shrink_vision, '@INPUT@', '@OUTPUT@'],
  ],
  console: true,
  install: true,
  install_dir: data_dir,
  install_mode: 'rw-r--r--',
)
install_data('motley-vision-licence.txt', install_dir: data_dir)

# The engine looks beside the program first. core_dep has the file made before any of these programs.
foreach programs : ['plugin/cli', 'plugin/gimp/2', 'plugin/gimp/3', 'tests/bench', 'tests/ui', 'tests/unit']
  folder = meson.project_build_root() / programs
  run_command('mkdir', '-p', folder, check: true)
  run_command('ln', '-sf', vision_weights.full_path(), folder, check: true)
endforeach
