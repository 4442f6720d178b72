shared_module(
  'vgg',
  'vgg.c',
  files('../../core/base/block.c', '../../core/base/job.c', '../../core/base/timing.c', '../../core/base/threads.c'),
  files('../../core/network/conv.c', '../../core/base/tensor.c'),
  c_args: '-DMOST_CHANNELS=512',
  include_directories: '../../core',
  link_with: kernels,
  dependencies: [gio_dep, math_dep, core_private_deps],
)
