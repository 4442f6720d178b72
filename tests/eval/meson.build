shared_module(
  'vgg',
  'vgg.c',
  files('../../core/block.c', '../../core/job.c', '../../core/profile.c', '../../core/threads.c'),
  files('../../core/network/conv.c', '../../core/network/tensor.c'),
  c_args: '-DMOST_CHANNELS=512',
  include_directories: '../../core',
  link_with: kernels,
  dependencies: [gio_dep, math_dep, core_private_deps],
)
