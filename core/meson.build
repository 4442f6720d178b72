# Each layer includes only itself, those before it and the public headers.
layers = ['kernels', 'base', 'image', 'network', 'settings', 'match', 'subjects', 'methods', 'render', 'film', 'recipe', 'request']
check_layers = find_program('check-layers.py')
core_sources = [
  custom_target(
    'layers',
    output: 'layers-checked.h',
    depfile: 'layers-checked.d',
    command: [check_layers, meson.current_source_dir(), '@OUTPUT@', '@DEPFILE@', layers],
  ),
  # What another build has cached may differ in its last bits.
  custom_target(
    'build-digest',
    output: 'build-digest.h',
    depfile: 'build-digest.d',
    command: [
      [find_program('digest-build.py'), meson.current_source_dir(), '@OUTPUT@', '@DEPFILE@'],
      [cc.get_id(), cc.version(), get_option('optimization'), get_option('b_sanitize'), get_option('c_args')],
    ],
  ),
]
foreach layer : layers
  subdir(layer)
endforeach

gio_dep = dependency('gio-2.0', version: '>= 2.72', include_type: 'system')
math_dep = cc.find_library('m', required: false)
openblas_dep = dependency('openblas', include_type: 'system')
if not cc.has_function('ssyevd_', dependencies: openblas_dep)
  error('Motley needs an OpenBLAS that is built with LAPACK.')
endif
blas_args = []
foreach name : ['blas_memory_alloc', 'blas_thread_shutdown_']
  if cc.has_function(name, dependencies: openblas_dep)
    blas_args += '-DHAVE_' + name.to_upper()
  endif
endforeach
openmp_dep = dependency('openmp')
if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
  openmp_dep = declare_dependency(
    link_with: static_library('waits', 'base/windows-waits.c'),
    link_args: '-Wl,--undefined=sem_wait,--wrap=pthread_mutex_lock',
    dependencies: [openmp_dep, cc.find_library('synchronization')],
  )
endif
core_private_deps = [
  dependency('json-glib-1.0', include_type: 'system'),
  declare_dependency(compile_args: blas_args, dependencies: openblas_dep),
  openmp_dep,
  dependency('zlib'),
]

core_library = static_library(
  'motley',
  core_sources,
  include_directories: '.',
  c_args: [
    '-DMOTLEY_DATA_DIR="@0@"'.format(data_dir),
    '-DMOTLEY_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  ],
  link_with: kernels,
  dependencies: [gio_dep, math_dep, core_private_deps],
)

core_dep = declare_dependency(
  sources: vision_weights,
  link_with: core_library,
  include_directories: '.',
  dependencies: [gio_dep, math_dep, openmp_dep],
)

# For other programs. Motley's own link the static library, so that they can be moved and start sooner.
if get_option('library')
  exports = meson.current_source_dir() / 'exports.map'
  shared_core = shared_library(
    'motley',
    link_whole: core_library,
    link_args: cc.get_supported_link_arguments('-Wl,--version-script=' + exports, '-Wl,-exported_symbol,_motley_*'),
    link_depends: exports,
    dependencies: [gio_dep, math_dep, core_private_deps],
    version: meson.project_version(),
    install: true,
  )
  install_headers('motley.h', 'motley-recipe.h', 'params.def', subdir: 'motley')
  import('pkgconfig').generate(
    name: 'motley',
    description: 'Repaints a picture with pieces of another',
    libraries: ['-L${libdir}', '-lmotley'],
    requires: 'gio-2.0',
    subdirs: 'motley',
  )
endif
