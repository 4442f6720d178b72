executable(
  'stages',
  'serial.c',
  'stages.c',
  link_args: cc.get_supported_link_arguments('-Wl,--wrap=GOMP_parallel,--wrap=GOMP_parallel_loop_nonmonotonic_dynamic'),
  dependencies: [core_private_deps, picture_files_dep],
)

if host_machine.system() == 'linux' and host_machine.cpu_family() == 'x86_64'
  shared_module('only-avx2', 'only-avx2.c')
endif
